#pragma once

#include <memory>
#include <optional>
#include <string>

namespace volery {

/// The processes that mpirun or srun has started together. For the main thread alone.
class Cluster {
public:
    struct Message {
        int sender = 0;
        std::string text;
    };

    /// Null, with MPI neither loaded nor started, unless a launcher has started several processes.
    /// Throws InputError if it has, but they cannot be joined.
    static std::unique_ptr<Cluster> join();

    virtual ~Cluster() = default;

    virtual int rank() const = 0;
    virtual int size() const = 0;
    virtual int ranksOnThisHost() const = 0;

    virtual void send(int rank, const std::string& text) = 0;

    /// Does not wait, since MPI would keep a core busy meanwhile.
    virtual std::optional<Message> receive() = 0;

    /// The cores that this process may use, but no more than its share of the host's.
    int defaultThreads() const;
};

/// The type of the MPI module's `volery_join_cluster`.
using ClusterJoiner = void(std::unique_ptr<Cluster>&);

} // namespace volery
