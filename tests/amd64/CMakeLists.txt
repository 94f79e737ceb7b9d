target_sources(spillway-tests PRIVATE convention_test.cpp)
target_sources(spillway-tests PRIVATE assembler_test.cpp encoder_test.cpp objdump_test.cpp operand_samples.cpp)
