# After find_package(wargauge), link wargauge::wargauge, which is the static library.
if(NOT TARGET wargauge::wargauge)
  get_filename_component(wargauge_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(wargauge::wargauge STATIC IMPORTED)
  set_target_properties(wargauge::wargauge PROPERTIES
    IMPORTED_LOCATION "${wargauge_PREFIX}/lib/${CMAKE_STATIC_LIBRARY_PREFIX}wargauge${CMAKE_STATIC_LIBRARY_SUFFIX}"
    INTERFACE_INCLUDE_DIRECTORIES "${wargauge_PREFIX}/include")
  if(WIN32)
    set_property(TARGET wargauge::wargauge PROPERTY INTERFACE_LINK_LIBRARIES ntdll userenv ws2_32 dbghelp)
  else()
    set_property(TARGET wargauge::wargauge PROPERTY INTERFACE_LINK_LIBRARIES m pthread ${CMAKE_DL_LIBS})
  endif()
endif()
