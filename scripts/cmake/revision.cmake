# cmake -DSOURCE=dir -DVERSION=x -DOUTPUT=file.cpp -P revision.cmake
# Runs at every build, and touches the output only when the revision has changed.
set(REVISION "")
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git -C ${SOURCE} describe --always --dirty --abbrev=12
                  OUTPUT_VARIABLE REVISION OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(REVISION STREQUAL "")
  set(REVISION unknown)
endif()
configure_file(${SOURCE}/sim_core/src/version.cpp.in ${OUTPUT} @ONLY)
