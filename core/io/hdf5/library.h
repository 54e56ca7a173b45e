#pragma once

#include <hdf5.h>

#include <cstdint>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

namespace volery::hdf5 {

using Extent = std::vector<hsize_t>;

/// The library has refused a call. The message is its own innermost reason.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Held for every call into the library, since not every build of it is safe between threads. It
/// also keeps the library from printing its errors. A thread may hold several.
class Lock {
public:
    Lock();

private:
    std::lock_guard<std::recursive_mutex> guard_;
};

[[noreturn]] void throwFailure();

/// Passes on the result of a library call, or throws Failure.
template <typename Result>
Result checked(Result result)
{
    if (result < 0)
        throwFailure();
    return result;
}

/// Owns anything that the library gives an identifier to.
class Handle {
public:
    Handle() = default;
    explicit Handle(hid_t id)
        : id_(checked(id))
    {
    }
    Handle(Handle&& other) noexcept { std::swap(id_, other.id_); }
    Handle& operator=(Handle other) noexcept
    {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Handle();

    hid_t operator*() const { return id_; }

    /// Unlike the destructor, this throws Failure.
    void close();

private:
    hid_t id_ = H5I_INVALID_HID;
};

/// Needs the lock.
template <typename Number>
hid_t typeOf()
{
    if constexpr (std::is_same_v<Number, float>) {
        return H5T_NATIVE_FLOAT;
    } else if constexpr (std::is_same_v<Number, double>) {
        return H5T_NATIVE_DOUBLE;
    } else if constexpr (std::is_same_v<Number, std::int8_t>) {
        return H5T_NATIVE_INT8;
    } else if constexpr (std::is_same_v<Number, std::uint8_t>) {
        return H5T_NATIVE_UINT8;
    } else if constexpr (std::is_same_v<Number, std::int32_t>) {
        return H5T_NATIVE_INT32;
    } else if constexpr (std::is_same_v<Number, std::uint32_t>) {
        return H5T_NATIVE_UINT32;
    } else {
        static_assert(std::is_same_v<Number, std::int64_t>);
        return H5T_NATIVE_INT64;
    }
}

} // namespace volery::hdf5
