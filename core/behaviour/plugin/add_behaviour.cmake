find_package(xsimd REQUIRED GLOBAL)
# Debian's package names xtl as a library to link, though it is only headers and is not used here.
set_property(TARGET xsimd PROPERTY INTERFACE_LINK_LIBRARIES "")

# volery_add_behaviour(NAME SOURCES file... [DESTINATION folder])
#
# Builds the sources as NAME.so and, on x86-64, as NAME-avx2.so and NAME-avx512.so; the loader picks
# one. They are separate libraries that export only Qt's entry points, because within one library
# the linker would merge inline functions compiled for different instruction sets. The wider two
# hold the build id of NAME.so, so that the loader passes over any that an earlier build has left.
#
# Without a DESTINATION they land in the current build folder, and are installed into
# share/volery/plugins. The target NAME-plugin builds them all, and NAME-options is an interface
# library for any flags and libraries of your own.
function(volery_add_behaviour name)
    cmake_parse_arguments(PARSE_ARGV 1 plugin "" DESTINATION SOURCES)
    if(NOT plugin_SOURCES OR plugin_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "Write volery_add_behaviour(${name} SOURCES file... [DESTINATION folder]).")
    endif()

    set(builds baseline)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT VOLERY_BASELINE_ONLY)
        list(APPEND builds avx2 avx512)
    endif()
    set(avx2_flags -mavx2)
    set(avx512_flags -mavx512f -mavx512cd -mavx512dq -mavx512vl -mavx512bw)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # Or vectors are copied in halves, and the next whole load has to wait for them.
        list(APPEND avx2_flags -mmove-max=256 -mstore-max=256)
        list(APPEND avx512_flags -mmove-max=512 -mstore-max=512)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
        # These are raised inside the compiler's own intrinsics.
        list(APPEND avx512_flags -Wno-uninitialized -Wno-maybe-uninitialized)
    endif()

    add_custom_target(${name}-plugin)
    add_library(${name}-options INTERFACE)
    foreach(build IN LISTS builds)
        set(target ${name}-${build})
        string(REGEX REPLACE "-baseline$" "" file ${target})
        add_library(${target} MODULE ${plugin_SOURCES})
        set_target_properties(${target} PROPERTIES
            PREFIX ""
            OUTPUT_NAME ${file}
            BUILD_WITH_INSTALL_RPATH ON # Or installing would change it, and make it another build.
            INSTALL_RPATH_USE_LINK_PATH ON
            CXX_VISIBILITY_PRESET hidden
            VISIBILITY_INLINES_HIDDEN ON)
        # With no build type CMake would not optimise, and a kernel would be many times slower.
        target_compile_options(${target} PRIVATE ${${build}_flags} -fno-math-errno $<$<CONFIG:>:-O2>)
        target_link_options(${target} PRIVATE
            LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map
            LINKER:--no-undefined
            LINKER:--build-id=sha1)
        if(NOT build STREQUAL "baseline")
            set(note ${CMAKE_CURRENT_BINARY_DIR}/${target}-note.cpp)
            add_custom_command(OUTPUT ${note}
                COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:${name}-baseline> -DOUTPUT=${note}
                    -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/note_baseline.cmake
                DEPENDS ${name}-baseline
                VERBATIM)
            target_sources(${target} PRIVATE ${note})
            set_source_files_properties(${note} PROPERTIES
                SKIP_AUTOGEN ON SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
        elseif(VOLERY_BASELINE_ONLY)
            set(stem $<TARGET_FILE_DIR:${target}>/${name})
            add_custom_command(TARGET ${target} POST_BUILD
                COMMAND ${CMAKE_COMMAND} -E rm -f ${stem}-avx2.so ${stem}-avx512.so
                VERBATIM)
        endif()
        target_link_libraries(${target} PRIVATE Volery::plugin-entry xsimd ${name}-options)
        add_dependencies(${name}-plugin ${target})
        if(plugin_DESTINATION)
            set_property(TARGET ${target} PROPERTY LIBRARY_OUTPUT_DIRECTORY ${plugin_DESTINATION})
        else()
            install(TARGETS ${target} DESTINATION share/volery/plugins)
        endif()
    endforeach()
endfunction()
