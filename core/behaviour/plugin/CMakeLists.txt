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
file(GLOB behaviour_headers CONFIGURE_DEPENDS ../*.h)
list(FILTER behaviour_headers EXCLUDE REGEX "/(catalogue|installation|plugin_interface|plugin_library).h$")
set(geometry_headers amended_roadmap angle area box box_index box_tree convex corners cracks edges figure
    layout_changes obstacle_set outline partition roadmap route shape shape_set solids terrain vector wall_tree world)
list(TRANSFORM geometry_headers REPLACE ".+" "../../geometry/\\0.h")
set(scenario_headers ../../scenario/error.h ../../scenario/schema.h)
set(digests)
foreach(layer behaviour geometry scenario)
    install(FILES ${${layer}_headers} DESTINATION include/volery/${layer})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${${layer}_headers})
    foreach(header IN LISTS ${layer}_headers)
        cmake_path(ABSOLUTE_PATH header)
        file(SHA256 ${header} digest)
        string(APPEND digests ${digest})
    endforeach()
endforeach()
string(SHA256 digest ${digests})
string(SUBSTRING ${digest} 0 12 digest)
target_compile_definitions(volery-plugin-entry PRIVATE VOLERY_KIT_DIGEST="${digest}")
set_property(SOURCE ../plugin_library.cpp TARGET_DIRECTORY volery-core
    PROPERTY COMPILE_DEFINITIONS VOLERY_KIT_DIGEST="${digest}")

include(CMakePackageConfigHelpers)
write_basic_package_version_file(VoleryConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS volery-plugin-entry EXPORT Volery OBJECTS DESTINATION lib/volery)
install(EXPORT Volery NAMESPACE Volery:: FILE VoleryTargets.cmake DESTINATION lib/cmake/Volery)
install(FILES VoleryConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/VoleryConfigVersion.cmake
    add_behaviour.cmake exports.map note_baseline.cmake
    DESTINATION lib/cmake/Volery)
