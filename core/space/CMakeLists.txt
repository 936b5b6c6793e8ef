kernelscope_layer(space LAYERS spec PRIVATE OpenSSL::Crypto nlohmann_json::nlohmann_json)
