# A copy of this folder builds by itself, with an installed TickFSM.
cmake_minimum_required(VERSION 3.25)
project(TickFSMExamples LANGUAGES CXX)
if(PROJECT_IS_TOP_LEVEL)
    find_package(TickFSM REQUIRED)
endif()

set(CMAKE_CXX_STANDARD 17)

add_executable(figure_in_code figure_in_code.cpp)
target_link_libraries(figure_in_code PRIVATE TickFSM::machine)

add_executable(figure_exported figure_exported.cpp)
tickfsm_add_machine(figure_exported figure_ai.scxml)

add_executable(demo_game demo_game.cpp)
target_link_libraries(demo_game PRIVATE TickFSM::machine TickFSM::live)
tickfsm_add_machine(demo_game lively_figure.scxml)
tickfsm_add_machine(demo_game guard.scxml CROWD)

add_executable(villagers villagers.cpp)
tickfsm_add_machine(villagers villager.scxml CROWD)
