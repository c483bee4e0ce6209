find_package(benchmark REQUIRED)

add_executable(tick_bench tick_bench.cpp)
target_link_libraries(tick_bench PRIVATE TickFSM::machine benchmark::benchmark)
# At a nanosecond, where a loop happens to lie matters more than what is in it.
target_compile_options(tick_bench PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-falign-functions=4096 -falign-loops=64>)
target_compile_features(tick_bench PRIVATE cxx_std_20)
tickfsm_add_machine(tick_bench ../cases/figure_ai.scxml)

add_executable(guards_bench guards_bench.cpp)
target_include_directories(guards_bench PRIVATE "${PROJECT_SOURCE_DIR}")
tickfsm_add_machine(guards_bench "${PROJECT_SOURCE_DIR}/resources/examples/guard.scxml" CROWD)

add_executable(program_bench program_bench.cpp)
target_link_libraries(program_bench PRIVATE tickfsm_app test_support)
add_dependencies(program_bench tickfsm tickfsm-cli)

add_executable(feature_bench feature_bench.cpp)
target_compile_options(feature_bench PRIVATE ${unoptimised})
target_link_libraries(feature_bench PRIVATE tickfsm_app test_support)
add_dependencies(feature_bench tickfsm tickfsm-cli)

add_executable(debugger_bench debugger_bench.cpp)
target_link_libraries(debugger_bench PRIVATE tickfsm_app test_support)

add_executable(live_bench live_bench.cpp)
target_link_libraries(live_bench PRIVATE tickfsm_app test_support)
tickfsm_add_machine(live_bench "${PROJECT_SOURCE_DIR}/resources/examples/guard.scxml")
tickfsm_add_machine(live_bench ../cases/figure_ai.scxml)

add_executable(diagram_bench diagram_bench.cpp)
target_link_libraries(diagram_bench PRIVATE test_support Qt6::Core)
add_dependencies(diagram_bench tickfsm-cli)

add_executable(layout_bench layout_bench.cpp)
target_link_libraries(layout_bench PRIVATE test_support nlohmann_json::nlohmann_json)

find_package(Qt6 QUIET COMPONENTS Scxml)
if(TARGET Qt6::Scxml)
    add_executable(interpreter_bench interpreter_bench.cpp)
    target_link_libraries(interpreter_bench PRIVATE test_support Qt6::Scxml)

    add_executable(analysis_bench analysis_bench.cpp)
    target_link_libraries(analysis_bench PRIVATE test_support Qt6::Scxml)
    add_dependencies(analysis_bench tickfsm-cli)

    file(GLOB sources CONFIGURE_DEPENDS header/*.cpp)
    add_executable(header_bench ${sources})
    target_compile_options(header_bench PRIVATE ${unoptimised})
    target_link_libraries(header_bench PRIVATE test_support Qt6::Scxml)
    add_dependencies(header_bench tickfsm-cli)
endif()
