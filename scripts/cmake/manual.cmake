# Installs the man page that a program prints for itself, or for one of its commands.
function(install_man_page program)
  string(JOIN - page ${program} ${ARGN})
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${page}.1.gz)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:${program}>\" ${ARGN} --man COMMAND gzip -9n
                                OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endfunction()
