# Conversion code is plentiful and spends its time in JavaScript, so it is built for size.
function(add_bindings name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PUBLIC banditscope::engine embind)
  target_include_directories(${name} SYSTEM PRIVATE ${BANDITSCOPE_BOOST_INCLUDE})
  target_compile_options(${name} PRIVATE -Oz)
endfunction()

set(for_simulator beliefs.cpp from_js.cpp simulation.cpp to_js.cpp unknown_fields.cpp)
file(GLOB for_the_rest CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM for_the_rest ${for_simulator})
add_bindings(simulator_bindings ${for_simulator})
add_bindings(other_bindings ${for_the_rest})
set_source_files_properties(from_js.cpp to_js.cpp PROPERTIES COMPILE_OPTIONS -Os)

add_link_options(
  -sMODULARIZE -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
  # The toolchain's Binaryen is two releases behind the one that Emscripten expects.
  -Wno-version-check
  # Engines optimise a function only between calls to it, so the tick loop must not be merged into
  # the one long call that runs it.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=100
  # Keeps the functions' names, by which tools/build/wasm.ts sorts them before it drops the names.
  --profiling-funcs)

# The whole engine, and the part of it that embed.js needs.
add_executable(glue)
target_link_libraries(glue PRIVATE simulator_bindings other_bindings)
add_executable(simulator)
target_link_libraries(simulator PRIVATE simulator_bindings)
set_target_properties(glue simulator PROPERTIES
  SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
