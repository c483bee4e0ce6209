# CPack runs this on the installed files, to put them as Debian wants them.
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
set(doc "${share}/doc/tickfsm")

file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
file(CREATE_LINK ../../tickfsm/docs "${doc}/manual" SYMBOLIC)
file(CREATE_LINK ../../tickfsm/resources/examples "${doc}/examples" SYMBOLIC)
configure_file("${CMAKE_CURRENT_LIST_DIR}/lintian-overrides" "${share}/lintian/overrides/tickfsm"
               COPYONLY NO_SOURCE_PERMISSIONS)

file(COPY_FILE "${share}/tickfsm/CHANGELOG.md" "${doc}/changelog")
file(GLOB pages "${share}/man/man1/*.1")
execute_process(COMMAND gzip -9 --no-name "${doc}/changelog" ${pages} COMMAND_ERROR_IS_FATAL ANY)
