#include "volery/io/hdf5/library.h"

#include <string>

namespace volery::hdf5 {
namespace {

std::recursive_mutex& libraryMutex()
{
    static std::recursive_mutex mutex;
    return mutex;
}

herr_t noteInnermost(unsigned depth, const H5E_error2_t* error, void* reason)
{
    if (depth == 0 && error->desc != nullptr)
        *static_cast<std::string*>(reason) = error->desc;
    return 0;
}

} // namespace

Lock::Lock()
    : guard_(libraryMutex())
{
    // After a damaged file, the library's own clean-up at exit can loop and complain.
    [[maybe_unused]] static const herr_t once = H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr); // it is set for each thread apart
}

void throwFailure()
{
    std::string reason = "the HDF5 library failed";
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, noteInnermost, &reason);
    H5Eclear2(H5E_DEFAULT);
    throw Failure(reason);
}

Handle::~Handle()
{
    if (id_ < 0)
        return;
    const Lock lock;
    H5Idec_ref(id_);
}

void Handle::close()
{
    const Lock lock;
    checked(H5Idec_ref(std::exchange(id_, H5I_INVALID_HID)));
}

} // namespace volery::hdf5
