file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(glue ${sources})
set_target_properties(glue PROPERTIES SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(glue PRIVATE banditscope::engine embind)
target_include_directories(glue SYSTEM PRIVATE ${BANDITSCOPE_BOOST_INCLUDE})
# Conversion code is plentiful and spends its time in JavaScript, so it is built for size.
target_compile_options(glue PRIVATE -Os)
target_link_options(glue PRIVATE
  -sMODULARIZE -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
  # The toolchain's Binaryen is two releases behind the one that Emscripten expects.
  -Wno-version-check
  # Engines optimise a function only between calls to it, so the tick loop must not be merged into
  # the one long call that runs it.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=100)
