add_subdirectory(hardware)
