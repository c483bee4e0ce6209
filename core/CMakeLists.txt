add_library(tickfsm_machine INTERFACE)
add_library(TickFSM::machine ALIAS tickfsm_machine)
set_target_properties(tickfsm_machine PROPERTIES EXPORT_NAME machine)
target_sources(tickfsm_machine INTERFACE FILE_SET HEADERS BASE_DIRS machine/include
               FILES machine/include/tickfsm/state_machine.hpp)
target_compile_features(tickfsm_machine INTERFACE cxx_std_17)

add_library(tickfsm_live INTERFACE)
add_library(TickFSM::live ALIAS tickfsm_live)
set_target_properties(tickfsm_live PROPERTIES EXPORT_NAME live)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS watch/include/*.hpp)
target_sources(tickfsm_live INTERFACE FILE_SET HEADERS BASE_DIRS watch/include FILES ${headers})
target_compile_features(tickfsm_live INTERFACE cxx_std_17)
target_link_libraries(tickfsm_live INTERFACE $<$<PLATFORM_ID:Windows>:ws2_32> $<$<PLATFORM_ID:Linux>:pthread>)

if(NOT TICKFSM_BUILD_CLI)
    return()
endif()

find_package(EXPAT 2.4 REQUIRED)
find_package(Iconv REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(tickfsm_core STATIC ${sources})
target_include_directories(tickfsm_core PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_features(tickfsm_core PUBLIC cxx_std_20)
target_link_libraries(
    tickfsm_core
    PUBLIC TickFSM::machine TickFSM::live fmt::fmt tl::expected
    PRIVATE EXPAT::EXPAT Iconv::Iconv nlohmann_json::nlohmann_json Threads::Threads)

# The fixed text of exported headers is built into the generator, as pairs of a name and a string.
file(GLOB patterns CONFIGURE_DEPENDS codegen/patterns/*.in)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${patterns})
set(pairs "")
foreach(pattern IN LISTS patterns)
    cmake_path(GET pattern STEM name)
    file(READ "${pattern}" text)
    string(APPEND pairs "{\"${name}\", R\"pattern(${text})pattern\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/patterns.inc CONTENT "@pairs@" @ONLY)
target_include_directories(tickfsm_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# The interpreter's parts are compiled as one, so that they inline into each other.
set_target_properties(tickfsm_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(sim/interpreter.cpp sim/selection.cpp sim/microstep.cpp sim/execution.cpp sim/inquiry.cpp
                            PROPERTIES UNITY_GROUP interpreter)

# Fused arithmetic would give another layout, and another trace, on some processors.
target_compile_options(tickfsm_core PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off>)
