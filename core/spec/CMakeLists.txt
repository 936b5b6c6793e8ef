find_package(tomlplusplus REQUIRED)

kernelscope_layer(spec LAYERS expr PRIVATE tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
