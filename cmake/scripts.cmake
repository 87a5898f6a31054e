# The script host and the UnityEngine assembly, which are one file. Without Mono's compiler, they are left out.
find_program(MCS_PROGRAM mcs)
if(NOT MCS_PROGRAM OR WIN32)
  message(STATUS "Without mcs (the package mono-mcs), --run-scripts will not work")
  return()
endif()

# The host's enum of commands is made from the list that the C side is built from.
set(command_list ${PROJECT_SOURCE_DIR}/src/scripts/commands.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${command_list})
file(STRINGS ${command_list} commands REGEX "^COMMAND")
list(TRANSFORM commands REPLACE "COMMAND\\(([A-Za-z]+).*" "\\1")
list(JOIN commands ", " commands)
file(CONFIGURE OUTPUT scripts/Command.cs CONTENT "namespace Penumbra { enum Command { ${commands} } }\n")

set(mcs ${MCS_PROGRAM} -nologo -warn:4 $<$<BOOL:${PENUMBRA_WERROR}>:-warnaserror>)
set(script_host ${PROJECT_BINARY_DIR}/scripts/UnityEngine.exe)
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS tools/scripts/*.cs)
add_custom_command(OUTPUT ${script_host}
  COMMAND ${mcs} -unsafe -optimize -out:${script_host} ${host_sources} scripts/Command.cs
  DEPENDS ${host_sources} ${PROJECT_BINARY_DIR}/scripts/Command.cs VERBATIM COMMAND_EXPAND_LISTS)
add_custom_target(script_host ALL DEPENDS ${script_host})
add_dependencies(penumbra_core script_host)
install(FILES ${script_host} DESTINATION ${PENUMBRA_OWN_FOLDER}/scripts)
