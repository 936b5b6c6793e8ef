find_package(cereal REQUIRED)

kernelscope_layer(measure LAYERS base PRIVATE cereal::cereal)

# At -O2, GCC leaves the comparisons scalar.
set_property(SOURCE expectation.cpp PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-O3>)
