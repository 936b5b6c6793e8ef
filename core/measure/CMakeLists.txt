find_package(cereal REQUIRED)

kernelscope_layer(measure LAYERS base PRIVATE cereal::cereal)
