add_subdirectory(hardware)

# All but the reading of arguments, so that tests can link it.
add_library(spillway_shell STATIC
  commands/frame.cpp
  commands/link.cpp
  commands/run.cpp
  commands/serve.cpp
  commands/show.cpp
  commands/test.cpp
  commands/verify.cpp
  engines.cpp
  input.cpp
  server/cpu_run.cpp
  server/server.cpp
  server/site.cpp
  terminal.cpp
  test_results.cpp
)
spillway_target(spillway_shell)
target_link_libraries(spillway_shell PUBLIC spillway_hardware PRIVATE httplib)

add_executable(spillway command_line.cpp main.cpp)
spillway_target(spillway)
target_link_libraries(spillway PRIVATE spillway_shell cli11)
target_compile_definitions(spillway PRIVATE SPILLWAY_VERSION="${PROJECT_VERSION}" SPILLWAY_SANITIZED=$<BOOL:${SPILLWAY_SANITIZE}>)
