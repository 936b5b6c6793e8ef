find_package(Eigen3 3.4 REQUIRED NO_MODULE)

kernelscope_layer(run QT LAYERS results target PRIVATE Eigen3::Eigen)
