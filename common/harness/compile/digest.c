/** @file digest.c
 *  Hashing the tools and the tests. */
#include "harness/compile/digest.h"

#include "base/kit.h"
#include "base/path.h"
#include "harness/compile/compile.h"

Digest digest_file(Digest digest, const char *path) {
    AUTO_FREE char *both = str_format("%s %s", digest.hex, sha256_file(path).hex);
    return sha256_text(both);
}

Digest digest_sources_beside(Digest digest, const char *path) {
    AUTO_FREE char *folder = path_parent(path);
    AUTO_STRLIST StrList names = directory_list(folder);
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *file = path_join(folder, names.items[i]);
        if (str_ends_with(file, ".c") || str_ends_with(file, ".h"))
            digest = digest_file(digest, file);
    }
    return digest;
}

Digest digest_compiler(void) {
    AUTO_FREE char *header = kit_path("common/include/clinic.h");
    AUTO_FREE char *nvcc = compile_nvcc_version();
    AUTO_FREE char *host = compile_host_compiler();
    AUTO_PROCESS ProcessResult host_version = process_run(
        &(ProcessSpec){.argv = STRINGS(host, "--version"), .environment = STRINGS("LC_ALL=C")});
    AUTO_FREE char *versions = str_format(KIT_VERSION " %s %s", nvcc, host_version.out);
    return digest_file(sha256_text(versions), header);
}

Digest digest_runtime(Digest digest) {
    AUTO_FREE char *worker = kit_build_path("lib/clinic-worker.o");
    AUTO_FREE char *simulator = kit_build_path("lib/clinic-sim.o");
    AUTO_FREE char *reporter = kit_build_path("lib/clinic-reporter.o");
    return digest_file(digest_file(digest_file(digest, worker), reporter), simulator);
}
