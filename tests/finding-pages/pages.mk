.PHONY: finding-transcripts
finding-transcripts: ## Run the examples in docs/findings/ and rewrite their diagnoses
	@REWRITE_TRANSCRIPTS=1 $(MAKE) -s test SUITE=finding-pages
