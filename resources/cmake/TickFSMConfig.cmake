include("${CMAKE_CURRENT_LIST_DIR}/TickFSMTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/add_machine.cmake")
