target_sources(spillway-tests PRIVATE lesson_test.cpp ${PROJECT_SOURCE_DIR}/web/course/course.cpp)
