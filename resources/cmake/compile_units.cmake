# Reading the headers takes longer than compiling the code, so sources are compiled by whole
# folders, and the usual headers are precompiled.

# volery_precompile(NAME HEADERS file... LIBRARIES target... [OPTIONS flag...])
#
# Precompiles the headers, for units that are built with these libraries. GCC needs the same flags on
# both sides, so those units are given the options too.
#
# CMake's own target_precompile_headers is not used, because ccache would have to store the result,
# and can hand back a stale one. Here ccache never sees it: the compiler finds it on the include path,
# and lists the headers within it among those that a unit has read.
function(volery_precompile name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES;OPTIONS")
    set(folder ${PROJECT_BINARY_DIR}/precompiled)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cxx)
    list(TRANSFORM arg_HEADERS REPLACE ".+" "#include <\\0>\n")
    string(CONCAT text ${arg_HEADERS})
    file(CONFIGURE OUTPUT ${source} CONTENT "${text}")
    file(CONFIGURE OUTPUT ${folder}/${name}.h CONTENT "${text}")

    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
    target_compile_options(${name} PRIVATE ${arg_OPTIONS} -xc++-header)
    set_target_properties(${name} PROPERTIES CXX_COMPILER_LAUNCHER "" EXPORT_COMPILE_COMMANDS OFF)

    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_GENERATOR STREQUAL Ninja)
        set(object ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/${name}.cxx.o)
        file(CREATE_LINK ${object} ${folder}/${name}.h.gch SYMBOLIC)
        set_property(TARGET ${name} PROPERTY VOLERY_UNIT_DEPENDS ${object})
        # Without -MD, -fpch-deps crashes GCC 12, and compile_commands.json leaves CMake's own out.
        list(APPEND arg_OPTIONS -Winvalid-pch -MD -fpch-deps -I${folder} -include ${name}.h)
    endif()
    set_property(TARGET ${name} PROPERTY VOLERY_UNIT_OPTIONS ${arg_OPTIONS})
endfunction()

# volery_use_precompiled(NAME source...)
function(volery_use_precompiled name)
    get_property(options TARGET ${name} PROPERTY VOLERY_UNIT_OPTIONS)
    get_property(object TARGET ${name} PROPERTY VOLERY_UNIT_DEPENDS)
    set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS ${options})
    set_property(SOURCE ${ARGN} APPEND PROPERTY OBJECT_DEPENDS ${object})
endfunction()

# volery_build_by_folder(TARGET [PRECOMPILED name] [SOURCES file...] [TOGETHER "folder folder"...])
#
# Compiles each folder of the sources, by default all of the target's, as one unit, and so each list
# of folders that go TOGETHER. Names that are local to a file must therefore differ within its unit.
# A source that has been given options or definitions of its own is left alone.
#
# CMake's own UNITY_BUILD includes by full paths, and so would miss another clone's entries in ccache.
function(volery_build_by_folder target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" PRECOMPILED "SOURCES;TOGETHER")
    if(NOT arg_SOURCES)
        get_target_property(arg_SOURCES ${target} SOURCES)
    endif()
    list(FILTER arg_SOURCES INCLUDE REGEX "\\.cpp$")
    foreach(folders IN LISTS arg_TOGETHER)
        separate_arguments(folders)
        list(GET folders 0 first)
        foreach(folder IN LISTS folders)
            set(unit_of_${folder} ${first})
        endforeach()
    endforeach()

    set(place ${PROJECT_BINARY_DIR}/units)
    set(units)
    foreach(source IN LISTS arg_SOURCES)
        cmake_path(ABSOLUTE_PATH source)
        get_property(options SOURCE ${source} PROPERTY COMPILE_OPTIONS)
        get_property(definitions SOURCE ${source} PROPERTY COMPILE_DEFINITIONS)
        get_property(generated SOURCE ${source} PROPERTY GENERATED)
        file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
        if(options OR definitions OR generated OR name IN_LIST VOLERY_COMPILE_ALONE)
            continue()
        endif()
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE folder)
        cmake_path(GET folder PARENT_PATH folder)
        if(DEFINED unit_of_${folder})
            set(folder ${unit_of_${folder}})
        endif()
        string(MAKE_C_IDENTIFIER "${target}/${folder}" unit)
        string(REGEX REPLACE "_+$" "" unit ${unit})
        file(RELATIVE_PATH path ${place} ${source})
        string(APPEND text_of_${unit} "#include \"${path}\"\n")
        list(APPEND units ${unit})
        set_property(SOURCE ${source} PROPERTY HEADER_FILE_ONLY ON)
    endforeach()

    list(REMOVE_DUPLICATES units)
    foreach(unit IN LISTS units)
        file(CONFIGURE OUTPUT ${place}/${unit}.cxx CONTENT "${text_of_${unit}}" @ONLY)
    endforeach()
    list(TRANSFORM units REPLACE ".+" "${place}/\\0.cxx")
    target_sources(${target} PRIVATE ${units})
    set_property(SOURCE ${units} PROPERTY SKIP_AUTOGEN ON)
    # GCC takes the sources for headers, and so objects to members of file-local types.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    if(arg_PRECOMPILED)
        volery_use_precompiled(${arg_PRECOMPILED} ${units})
    endif()
endfunction()
