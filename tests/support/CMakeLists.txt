kernelscope_layer(test_support QT LAYERS base PUBLIC Qt6::Test)
set_property(SOURCE fixtures.cpp PROPERTY COMPILE_DEFINITIONS KERNELSCOPE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
