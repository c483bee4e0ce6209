find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tickfsm-cli ${sources})
add_executable(TickFSM::cli ALIAS tickfsm-cli)
target_compile_definitions(tickfsm-cli PRIVATE TICKFSM_VERSION="${PROJECT_VERSION}")
target_link_libraries(tickfsm-cli PRIVATE tickfsm_core CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(tickfsm-cli PROPERTIES EXPORT_NAME cli RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")

if(PROJECT_IS_TOP_LEVEL AND UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_custom_command(TARGET tickfsm-cli POST_BUILD COMMAND tickfsm-cli --man-page > "${PROJECT_BINARY_DIR}/tickfsm-cli.1"
                       BYPRODUCTS "${PROJECT_BINARY_DIR}/tickfsm-cli.1")
endif()
