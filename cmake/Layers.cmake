# kernelscope_layer(<name> [QT] [LAYERS <name>...] [PUBLIC <library>...] [PRIVATE <library>...])
#
# Makes the static library ks_<name> from every source in the current folder and below. It may include the headers
# of LAYERS and of the layers under them, and no others. QT runs moc.
function(kernelscope_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "QT" "" "LAYERS;PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM arg_LAYERS PREPEND ks_)

  add_library(ks_${name} STATIC ${sources} ${PROJECT_SOURCE_DIR}/cmake/empty.cpp)
  target_link_libraries(ks_${name} PUBLIC ${arg_LAYERS} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(arg_QT)
    target_link_libraries(ks_${name} PUBLIC Qt6::Core)
    set_target_properties(ks_${name} PROPERTIES AUTOMOC ON)
    # CMake 3.25 overlooks a new header while this stamp stands.
    file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/ks_${name}_autogen/timestamp)
  endif()

  file(RELATIVE_PATH visible ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  foreach(layer IN LISTS arg_LAYERS)
    get_target_property(below ${layer} KERNELSCOPE_VISIBLE_FOLDERS)
    list(APPEND visible ${below})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(ks_${name} PROPERTIES KERNELSCOPE_VISIBLE_FOLDERS "${visible}")
  kernelscope_check_includes("${sources}" "${visible}")
endfunction()

function(kernelscope_check_includes sources visible)
  list(JOIN visible "|" pattern)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^#include \"(app|core|cuda|opencl)/")
    list(FILTER includes EXCLUDE REGEX "\"(${pattern})/")
    if(includes)
      message(SEND_ERROR "${source} reaches outside its layers: ${includes}")
    endif()
  endforeach()
endfunction()
