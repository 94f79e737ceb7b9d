# What is in meaning/ must hold under any options. What is in code/, and in the examples, also expects certain code.
foreach(settings "opt=1" "opt=0" "regs=4,cpu=v2" "regs=4,opt=0,abi=win64" "abi=win64,frame_pointer=on" "locals=stack"
                 "locals=stack,opt=0,cpu=v2,frame_pointer=on" "stress=gc,regs=4" "stress=deopt,tlab=64" "opt=2" "opt=2,regs=4,stress=gc" "opt=2,stress=deopt,abi=win64" "opt=2,locals=stack"
                 "regs=3,cpu=v2" "allocator=colouring,opt=2,stress=gc" "allocator=colouring,regs=3,abi=win64,stress=deopt")
  string(REPLACE "," ";--set;" flags ${settings})
  add_test(NAME Meaning/${settings} COMMAND spillway test ${SPILLWAY_TEST_FLAGS} ${CMAKE_CURRENT_SOURCE_DIR}/meaning --set ${flags})
endforeach()
add_test(NAME Code COMMAND spillway test ${SPILLWAY_TEST_FLAGS} ${CMAKE_CURRENT_SOURCE_DIR}/code)
add_test(NAME Examples COMMAND spillway test ${SPILLWAY_TEST_FLAGS} ${PROJECT_SOURCE_DIR}/assets/examples)
add_test(NAME Lessons COMMAND spillway lesson ${PROJECT_SOURCE_DIR}/assets/lessons)
