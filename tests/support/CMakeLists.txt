kernelscope_layer(test_support LAYERS base PUBLIC Qt6::Test)
target_compile_options(ks_test_support PRIVATE -O0)
set_property(SOURCE fixtures.cpp PROPERTY COMPILE_DEFINITIONS KERNELSCOPE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
