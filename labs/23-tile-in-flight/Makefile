# Lets you run `make check` and the other commands in this folder.
include ../../Makefile
