set(CMAKE_CXX_STANDARD 17)

add_executable(figure_in_code figure_in_code.cpp)
target_link_libraries(figure_in_code PRIVATE TickFSM::machine)

add_executable(figure_exported figure_exported.cpp)
tickfsm_add_machine(figure_exported figure_ai.scxml)

add_executable(villagers villagers.cpp)
tickfsm_add_machine(villagers villager.scxml CROWD)
