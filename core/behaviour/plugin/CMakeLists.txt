# The kit for building behaviours, here and against an installation.

add_library(volery-plugin-entry OBJECT entry.cpp)
add_library(Volery::plugin-entry ALIAS volery-plugin-entry)
set_target_properties(volery-plugin-entry PROPERTIES
    AUTOMOC ON
    CXX_VISIBILITY_PRESET hidden
    EXPORT_NAME plugin-entry)
target_link_libraries(volery-plugin-entry PUBLIC Volery::core PRIVATE Qt6::Core)

include(add_behaviour.cmake)

# What the shipped behaviours include, and no more. docs/plugins.md says what must be kept.
set(core ${PROJECT_SOURCE_DIR}/core)
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${core} ../*.h ../kit/*.h)
list(APPEND headers base/error.h scenario/schema.h)
foreach(header angle box box_index box_tree edges vector world
        shapes/area shapes/convex shapes/figure shapes/outline shapes/shape shapes/shape_set
        walls/layout_changes walls/obstacle_set walls/solids walls/terrain walls/wall_tree
        navigation/amended_graph navigation/corners navigation/cracks navigation/partition
        navigation/route navigation/visibility_graph)
    list(APPEND headers geometry/${header}.h)
endforeach()
set(digests)
foreach(header IN LISTS headers)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${core}/${header} DESTINATION include/volery/${folder})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${core}/${header})
    file(SHA256 ${core}/${header} digest)
    string(APPEND digests ${digest})
endforeach()
string(SHA256 digest ${digests})
string(SUBSTRING ${digest} 0 12 digest)
target_compile_definitions(volery-plugin-entry PRIVATE VOLERY_KIT_DIGEST="${digest}")
set_property(SOURCE ../loader/plugin_library.cpp TARGET_DIRECTORY volery-core
    PROPERTY COMPILE_DEFINITIONS VOLERY_KIT_DIGEST="${digest}")

include(CMakePackageConfigHelpers)
write_basic_package_version_file(VoleryConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS volery-plugin-entry EXPORT Volery OBJECTS DESTINATION lib/volery)
install(EXPORT Volery NAMESPACE Volery:: FILE VoleryTargets.cmake DESTINATION lib/cmake/Volery)
install(FILES VoleryConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/VoleryConfigVersion.cmake
    add_behaviour.cmake exports.map note_baseline.cmake
    DESTINATION lib/cmake/Volery)
