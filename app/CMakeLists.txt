# Everything but main, so that tests drive the same window that users get.
file(GLOB sources CONFIGURE_DEPENDS document/*pp debugger/*pp widgets/*pp canvas/*pp panels/*pp shell/*pp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(tickfsm_app STATIC ${sources})
set_target_properties(tickfsm_app PROPERTIES AUTOMOC ON)
target_compile_definitions(tickfsm_app PUBLIC TICKFSM_VERSION="${PROJECT_VERSION}")
target_link_libraries(tickfsm_app PUBLIC tickfsm_core Qt6::Widgets Qt6::Svg)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB_RECURSE built_in CONFIGURE_DEPENDS "${resources}/*.scxml" "${resources}/*.svg" "${resources}/*.qss")
qt_add_resources(tickfsm_app built_in PREFIX / BASE "${resources}" FILES ${built_in})

# The manual keeps the paths of the repository, so that its links hold. Qt would reuse the examples' names from above.
set_property(SOURCE ${built_in} PROPERTY QT_RESOURCE_ALIAS)
qt_add_resources(tickfsm_app manual PREFIX /manual BASE "${PROJECT_SOURCE_DIR}" FILES ${manual_files})

add_executable(tickfsm WIN32 shell/main.cpp)
target_link_libraries(tickfsm PRIVATE tickfsm_app)
set_target_properties(tickfsm PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
