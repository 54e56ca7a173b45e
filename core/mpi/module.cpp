// The only code that links MPI. `Cluster::join` loads it when a launcher has started the program.

#include "volery/sweep/cluster.h"

#include <boost/mpi/communicator.hpp>
#include <boost/mpi/environment.hpp>

namespace volery {
namespace {

namespace mpi = boost::mpi;

class MpiCluster : public Cluster {
public:
    MpiCluster()
    {
        MPI_Comm host = MPI_COMM_NULL;
        MPI_Comm_split_type(world_, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
        ranksOnThisHost_ = mpi::communicator(host, mpi::comm_take_ownership).size();
    }

    int rank() const override { return world_.rank(); }
    int size() const override { return world_.size(); }
    int ranksOnThisHost() const override { return ranksOnThisHost_; }

    void send(int rank, const std::string& text) override
    {
        world_.send(rank, tag, text.data(), int(text.size()));
    }

    std::optional<Message> receive() override
    {
        const auto status = world_.iprobe(mpi::any_source, tag);
        if (!status)
            return std::nullopt;
        Message message{status->source(), std::string(status->count<char>().value_or(0), '\0')};
        world_.recv(message.sender, tag, message.text.data(), int(message.text.size()));
        return message;
    }

private:
    static constexpr int tag = 0;

    mpi::environment environment_{mpi::threading::funneled, false};
    mpi::communicator world_;
    int ranksOnThisHost_ = 1;
};

} // namespace
} // namespace volery

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void volery_join_cluster(std::unique_ptr<volery::Cluster>& cluster)
{
    cluster = std::make_unique<volery::MpiCluster>();
}
