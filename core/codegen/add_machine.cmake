# Lets `target` include STEM.hpp, which is exported from the chart again whenever that changes.
function(tickfsm_add_machine target chart)
    cmake_path(ABSOLUTE_PATH chart)
    cmake_path(GET chart STEM LAST_ONLY stem)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_machines")
    add_custom_command(
        OUTPUT "${folder}/${stem}.hpp"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND tickfsm-cli export "${chart}" -o "${folder}/${stem}.hpp"
        DEPENDS tickfsm-cli "${chart}"
        COMMENT "Exporting ${stem}.hpp"
        VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${stem}.hpp")
    target_compile_features(${target} PRIVATE cxx_std_17)
    target_include_directories(${target} PRIVATE "${folder}")
endfunction()
