add_subdirectory(hardware)

# All but the reading of arguments, so that tests can link it.
add_library(spillway_shell STATIC)
spillway_target(spillway_shell PRECOMPILE core/claims/verdict.h core/compile/compilation.h shell/io/files.h)
set(shared system io engines timer flags discovery judging)
set(small_commands show run verify bench link frame lesson)
spillway_joint_folders(spillway_shell shared ${shared})
spillway_joint_folders(spillway_shell small_commands ${small_commands})
spillway_subfolders(other_commands hardware ${shared} ${small_commands})
spillway_folders(spillway_shell ${other_commands})
target_link_libraries(spillway_shell PUBLIC spillway_hardware PRIVATE spillway_httplib spillway_pugixml)
file(RELATIVE_PATH installed_site ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/spillway/site)
target_compile_definitions(spillway_shell PRIVATE SPILLWAY_INSTALLED_SITE="${installed_site}")

add_executable(spillway command_line.cpp main.cpp)
add_executable(spillway::spillway ALIAS spillway)
spillway_target(spillway)
set_target_properties(spillway PROPERTIES UNITY_BUILD ${SPILLWAY_UNITY})
target_link_libraries(spillway PRIVATE spillway_shell spillway_cli11)
target_compile_definitions(spillway PRIVATE SPILLWAY_VERSION="${PROJECT_VERSION}"
                                            SPILLWAY_SANITIZED=$<BOOL:${SPILLWAY_SANITIZE}>)

# They only hand the work to core and to the system. With no optimising at all, though, the linker would take their slow
# copies of inline functions for core too.
foreach(target spillway spillway_shell spillway_hardware)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
