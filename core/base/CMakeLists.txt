find_package(Boost 1.74 REQUIRED)

kernelscope_layer(base PUBLIC fmt::fmt Threads::Threads PRIVATE OpenSSL::Crypto Boost::headers)
target_include_directories(ks_base PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(ks_base PUBLIC cxx_std_20)
set_property(SOURCE installation.cpp PROPERTY COMPILE_DEFINITIONS KERNELSCOPE_VERSION="${PROJECT_VERSION}")
