# The language server's benchmark. The server itself is part of the library.
add_executable(lsp_bench EXCLUDE_FROM_ALL tools/lsp/bench.c)
target_link_libraries(lsp_bench PRIVATE penumbra_core)
