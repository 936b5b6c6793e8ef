# Libraries that several folders use. One that a single folder uses is found there.

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)

if(KERNELSCOPE_WINDOW)
  find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport Svg)
  find_package(QCustomPlotQt6 REQUIRED)
endif()
if(KERNELSCOPE_CUDA)
  find_package(CUDAToolkit 12.4 QUIET)
endif()
