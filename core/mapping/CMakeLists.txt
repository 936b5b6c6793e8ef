find_package(Protobuf REQUIRED)

kernelscope_layer(mapping LAYERS target PRIVATE protobuf::libprotobuf)

protobuf_generate_cpp(schema_source schema_header options.proto)
target_sources(ks_mapping PRIVATE ${schema_source} ${schema_header})
target_include_directories(ks_mapping SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
