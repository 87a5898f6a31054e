# The libraries that read and write assets, and the `penumbra` program.
pkg_check_modules(ASSET_LIBRARIES REQUIRED IMPORTED_TARGET yaml-0.1 spng libjpeg stb)
target_link_libraries(penumbra_core PUBLIC PkgConfig::ASSET_LIBRARIES)

# A library that is slow to load is not linked: `source` opens it when needed, by the name in the macro NAME_LIBRARY.
function(open_at_run_time name header source)
  string(MAKE_C_IDENTIFIER ${name} prefix)
  string(TOUPPER ${prefix} prefix)
  find_library(${prefix}_FILE ${name} REQUIRED)
  find_path(${prefix}_HEADERS ${header} REQUIRED)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${${prefix}_FILE} OUTPUT_VARIABLE description)
  set(soname ${${prefix}_FILE})
  if(description MATCHES "SONAME +([^\n]+)")
    set(soname ${CMAKE_MATCH_1})
  endif()
  target_include_directories(penumbra_core SYSTEM PRIVATE ${${prefix}_HEADERS})
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS ${prefix}_LIBRARY="${soname}")
  set_property(GLOBAL APPEND PROPERTY run_time_libraries ${${prefix}_FILE})
endfunction()

open_at_run_time(archive archive.h src/base/unity_package.c)
open_at_run_time(assimp assimp/cimport.h src/assets/model_assimp.c)
open_at_run_time(tinyexr tinyexr.h src/assets/picture_exr.c)
open_at_run_time(tiff tiffio.h src/assets/picture_tiff.c)
open_at_run_time(webpmux webp/mux.h src/assets/picture_webp.c)
open_at_run_time(spirv-cross-c-shared spirv_cross/spirv_cross_c.h src/spirv/translate.c)
find_path(SPIRV_HEADERS spirv/unified1/spirv.h REQUIRED)
target_include_directories(penumbra_core SYSTEM PRIVATE ${SPIRV_HEADERS})

file(GLOB program_sources CONFIGURE_DEPENDS tools/cli/*.c)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
add_executable(penumbra ${program_sources})
target_link_libraries(penumbra PRIVATE penumbra_core PkgConfig::JANSSON)

# A fresh machine has no cache, so the commonest kernels are compiled now, and installed with the program.
if(TARGET penumbra-llvm AND NOT CMAKE_CROSSCOMPILING AND NOT PENUMBRA_SANITIZE AND NOT PENUMBRA_SANITIZE_THREADS)
  set(draws COMMAND ${CMAKE_COMMAND} -E rm -rf kernels)
  # A package may be installed on a processor with narrower vectors than this one's.
  foreach(lanes 16 8)
    foreach(space gamma linear)
      list(APPEND draws COMMAND ${CMAKE_COMMAND} -E env XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/kernels
        PENUMBRA_MAX_LANES=${lanes} $<TARGET_FILE:penumbra> render ${PROJECT_SOURCE_DIR}/cmake/kernels.yaml
        -o kernels.png --color-space ${space})
    endforeach()
  endforeach()
  add_custom_command(TARGET penumbra POST_BUILD ${draws} VERBATIM)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/kernels DESTINATION ${PENUMBRA_OWN_FOLDER} FILES_MATCHING PATTERN *.kernel)
endif()

install(TARGETS penumbra)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/penumbra)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/penumbra)

# The program writes its manual page and its completion scripts itself, from its tables of commands and options.
function(install_manual kind folder name)
  add_custom_command(TARGET penumbra POST_BUILD
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:penumbra> manual ${kind} > manual.${kind} VERBATIM)
  install(FILES ${PROJECT_BINARY_DIR}/manual.${kind} DESTINATION ${folder} RENAME ${name})
endfunction()
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  install_manual(man ${CMAKE_INSTALL_MANDIR}/man1 penumbra.1)
  install_manual(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions penumbra)
  install_manual(zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions _penumbra)
  install_manual(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d penumbra.fish)
endif()
