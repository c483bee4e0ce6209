# `cmake --install`: the programs that were built, the library, a package for find_package(TickFSM), the manual, and
# what desktops and shells look for.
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

foreach(file IN LISTS manual_files)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    install(FILES "${file}" DESTINATION "${CMAKE_INSTALL_DATADIR}/tickfsm/${folder}")
endforeach()
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/tickfsm" RENAME copyright)

function(install_completion program)
    set(script "resources/completion/${program}")
    install(FILES "${script}.bash" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME ${program})
    install(FILES "${script}.zsh" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" RENAME _${program})
    install(FILES "${script}.fish" DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
endfunction()

if(UNIX AND TICKFSM_BUILD_CLI)
    install_completion(tickfsm-cli)
    # The program writes its own page, which it cannot do in a cross build.
    install(FILES "${PROJECT_BINARY_DIR}/tickfsm-cli.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" OPTIONAL)
endif()
if(UNIX AND TICKFSM_BUILD_EDITOR)
    install_completion(tickfsm)
    configure_file(resources/desktop/tickfsm.1.in tickfsm.1 @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/tickfsm.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    install(FILES resources/desktop/tickfsm.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
    install(FILES resources/desktop/tickfsm.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages")
    install(FILES resources/icons/tickfsm.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
endif()
