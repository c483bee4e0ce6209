# tickfsm_add_machine(target CHART [NAMESPACE game::ai] [CROWD] [STUB_UNSUPPORTED])
#
# Lets `target` include STEM.hpp, which is exported from the chart again whenever that changes.
function(tickfsm_add_machine target chart)
    cmake_parse_arguments(PARSE_ARGV 2 given "CROWD;STUB_UNSUPPORTED" "NAMESPACE" "")
    if(given_UNPARSED_ARGUMENTS OR given_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "tickfsm_add_machine takes a target, one chart, and then NAMESPACE NAME, CROWD or STUB_UNSUPPORTED")
    endif()
    if(NOT TARGET TickFSM::cli)
        message(FATAL_ERROR "tickfsm_add_machine needs tickfsm-cli: set TICKFSM_CLI to one that runs on this machine")
    endif()
    set(options "")
    if(given_NAMESPACE)
        list(APPEND options --namespace "${given_NAMESPACE}")
    endif()
    if(given_CROWD)
        list(APPEND options --crowd)
    endif()
    if(given_STUB_UNSUPPORTED)
        list(APPEND options --stub-unsupported)
    endif()

    get_filename_component(chart "${chart}" ABSOLUTE)
    get_filename_component(stem "${chart}" NAME_WLE)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_machines")
    add_custom_command(
        OUTPUT "${folder}/${stem}.hpp"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND "$<TARGET_FILE:TickFSM::cli>" export "${chart}" -o "${folder}/${stem}.hpp" ${options}
        DEPENDS TickFSM::cli "$<TARGET_FILE:TickFSM::cli>" "${chart}"
        COMMENT "Exporting ${stem}.hpp"
        VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${stem}.hpp")
    target_compile_features(${target} PUBLIC cxx_std_17)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
endfunction()
