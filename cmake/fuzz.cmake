# The fuzz targets: a short seeded round among the tests, and with PENUMBRA_FUZZ the `fuzzer` that scripts/fuzz runs.
file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*.c)
list(FILTER fuzz_sources EXCLUDE REGEX "/(fuzzer|fuzz_test)\\.c$")
add_library(fuzz_targets STATIC ${fuzz_sources})
target_link_libraries(fuzz_targets PUBLIC test_support)

add_executable(fuzz_test tests/fuzz/fuzz_test.c)
target_link_libraries(fuzz_test PRIVATE fuzz_targets)
add_test(NAME fuzz_test COMMAND fuzz_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(fuzz_test PROPERTIES TIMEOUT 300 ENVIRONMENT "${PENUMBRA_TEST_ENVIRONMENT}")

if(PENUMBRA_FUZZ)
  # Tracing comparisons would slow every target, and dictionaries give them their words.
  target_compile_options(penumbra_core PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  add_executable(fuzzer tests/fuzz/fuzzer.c)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  # So that it is compiled and linted in every build.
  add_library(fuzzer OBJECT tests/fuzz/fuzzer.c)
endif()
target_link_libraries(fuzzer PRIVATE fuzz_targets)
