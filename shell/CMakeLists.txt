add_subdirectory(hardware)

# All but the reading of arguments, so that tests can link it.
add_library(spillway_shell STATIC
  commands/frame.cpp
  commands/fuzz.cpp
  commands/lesson.cpp
  commands/link.cpp
  commands/run.cpp
  commands/serve.cpp
  commands/show.cpp
  commands/test.cpp
  commands/verify.cpp
  engines.cpp
  files.cpp
  fuzz/comparison.cpp
  fuzz/random_objects.cpp
  fuzz/random_program.cpp
  fuzz/random_vectors.cpp
  fuzz/shrinker.cpp
  input.cpp
  server/cpu_run.cpp
  server/server.cpp
  server/site.cpp
  terminal.cpp
  testing/examiner.cpp
  testing/grades.cpp
  testing/matrix.cpp
  testing/reports.cpp
  testing/reproduction.cpp
  testing/results.cpp
  testing/snapshot.cpp
  testing/subjects.cpp
  testing/trial.cpp
  testing/watch.cpp
  workers.cpp
)
spillway_target(spillway_shell)
target_link_libraries(spillway_shell PUBLIC spillway_hardware PRIVATE spillway_httplib)

add_executable(spillway command_line.cpp main.cpp)
add_executable(spillway::spillway ALIAS spillway)
spillway_target(spillway)
target_link_libraries(spillway PRIVATE spillway_shell spillway_cli11)
file(RELATIVE_PATH installed_site ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/spillway/site)
target_compile_definitions(spillway PRIVATE SPILLWAY_VERSION="${PROJECT_VERSION}" SPILLWAY_INSTALLED_SITE="${installed_site}"
                                            SPILLWAY_SANITIZED=$<BOOL:${SPILLWAY_SANITIZE}>)
