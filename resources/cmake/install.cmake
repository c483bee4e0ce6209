# `cmake --install`: the programs that were built, the library, and a package for find_package(TickFSM).
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Nothing in the package depends on the processor, so a cross build can use it too.
set(package "${CMAKE_INSTALL_DATADIR}/cmake/TickFSM")

install(TARGETS tickfsm_machine tickfsm_live EXPORT TickFSMTargets FILE_SET HEADERS INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
if(TICKFSM_BUILD_CLI)
    install(TARGETS tickfsm-cli EXPORT TickFSMTargets)
endif()
if(TICKFSM_BUILD_EDITOR)
    install(TARGETS tickfsm)
endif()
install(EXPORT TickFSMTargets NAMESPACE TickFSM:: DESTINATION "${package}")

write_basic_package_version_file(TickFSMConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES "${CMAKE_CURRENT_LIST_DIR}/TickFSMConfig.cmake" "${CMAKE_CURRENT_LIST_DIR}/add_machine.cmake"
              "${PROJECT_BINARY_DIR}/TickFSMConfigVersion.cmake"
        DESTINATION "${package}")
