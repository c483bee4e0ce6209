# `cpack`: what `cmake --install` installs, as a Debian package.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tickfsm)
set(CPACK_PACKAGE_CONTACT "TickFSM developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor and debugger for state machines")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Draw a state machine for a game or for firmware, step it, ask why a transition
did not fire, and export a C++17 header that does the same.

It has the window, the command line, the header-only library with its CMake
package, the examples and the manual.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

# Linked libraries are found by dpkg-shlibdeps. Qt's SVG plugins are in the package of its SVG library.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-inter, fonts-jetbrains-mono")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, hicolor-icon-theme, shared-mime-info, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++")

set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/policy.cmake")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
