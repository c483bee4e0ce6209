// All that the link needs of the operating system: a private folder, and local sockets in it that never block.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#ifdef _WIN32
#ifndef _WINSOCKAPI_ // After <windows.h>, the older header is there already, and has all that is used here.
#include <winsock2.h>
#endif
#include <direct.h>
#include <process.h>
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#endif
#else
#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#endif

namespace tickfsm::live::platform {

#ifdef _WIN32
using Handle = SOCKET;
inline constexpr Handle noHandle = INVALID_SOCKET;
inline constexpr int sendFlags = 0;
using Length = int;
struct Address { // Windows 10 has these sockets, but not every SDK has their header.
    unsigned short sun_family;
    char sun_path[108];
};

inline std::uint32_t processId() {
    return static_cast<std::uint32_t>(_getpid());
}

/// Made if it is not there. Empty unless only this user can open it.
inline std::string privateFolder() {
    const char* const own = std::getenv("LOCALAPPDATA");
    const std::string folder = own != nullptr ? std::string(own) + "\\tickfsm-live" : "";
    _mkdir(folder.c_str());
    return folder;
}

inline Handle newSocket() {
    WSADATA unused;
    return WSAStartup(MAKEWORD(2, 2), &unused) == 0 ? socket(AF_UNIX, SOCK_STREAM, 0) : noHandle;
}
inline void prepare(Handle handle) {
    u_long isOn = 1;
    ioctlsocket(handle, static_cast<long>(FIONBIO), &isOn);
    SetHandleInformation(reinterpret_cast<HANDLE>(handle), HANDLE_FLAG_INHERIT, 0);
}
inline void closeSocket(Handle handle) {
    closesocket(handle);
}
inline bool shouldTryAgain() {
    return WSAGetLastError() == WSAEWOULDBLOCK;
}
inline bool wasRefused() {
    return WSAGetLastError() == WSAECONNREFUSED;
}
inline void waitFor(Handle handle, bool orRoom, int milliseconds) {
    fd_set readable{1, {handle}};
    fd_set writable{orRoom ? 1U : 0U, {handle}};
    timeval limit{0, milliseconds * 1000};
    select(0, &readable, &writable, nullptr, &limit);
}
#else
using Handle = int;
inline constexpr Handle noHandle = -1;
inline constexpr int sendFlags = MSG_NOSIGNAL;
using Length = std::size_t;
using Address = sockaddr_un;

inline std::uint32_t processId() {
    return static_cast<std::uint32_t>(getpid());
}

/// Made if it is not there. Empty unless only this user can open it.
inline std::string privateFolder() {
    const char* const own = std::getenv("XDG_RUNTIME_DIR");
    const std::string folder = (own != nullptr && *own != 0 ? own : "/tmp") + ("/tickfsm-" + std::to_string(geteuid()));
    mkdir(folder.c_str(), S_IRWXU);
    struct stat found = {};
    const bool isPrivate = lstat(folder.c_str(), &found) == 0 && S_ISDIR(found.st_mode) && found.st_uid == geteuid() &&
                           (found.st_mode & (S_IRWXG | S_IRWXO)) == 0;
    return isPrivate ? folder : "";
}

inline Handle newSocket() {
    return socket(AF_UNIX, SOCK_STREAM, 0);
}
inline void prepare(Handle handle) {
    fcntl(handle, F_SETFL, O_NONBLOCK);
    fcntl(handle, F_SETFD, FD_CLOEXEC);
}
inline void closeSocket(Handle handle) {
    close(handle);
}
inline bool shouldTryAgain() {
    return errno == EAGAIN || errno == EINTR;
}
inline bool wasRefused() {
    return errno == ECONNREFUSED;
}
inline void waitFor(Handle handle, bool orRoom, int milliseconds) {
    pollfd wanted{handle, static_cast<short>(orRoom ? POLLIN | POLLOUT : POLLIN), 0};
    poll(&wanted, 1, milliseconds);
}
#endif

class Socket {
public:
    Socket() = default;
    Socket(Socket&& other) noexcept : handle_(std::exchange(other.handle_, noHandle)) {}
    Socket& operator=(Socket&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Socket() {
        if (isOpen()) {
            closeSocket(handle_);
        }
    }

    /// The path appears only once it can be connected to.
    static Socket listeningAt(const std::string& path) {
        const std::string early = path + '~';
        std::remove(early.c_str());
        Socket made(newSocket());
        const bool listens =
            made.at(early, ::bind) && ::listen(made.handle_, 4) == 0 && std::rename(early.c_str(), path.c_str()) == 0;
        return listens ? std::move(made) : Socket();
    }

    /// This removes a path that a killed program has left behind.
    static Socket connectedTo(const std::string& path) {
        Socket made(newSocket());
        if (made.at(path, ::connect)) {
            return made;
        }
        if (wasRefused()) {
            std::remove(path.c_str());
        }
        return {};
    }

    [[nodiscard]] bool isOpen() const { return handle_ != noHandle; }
    [[nodiscard]] Socket accept() const { return Socket(::accept(handle_, nullptr, nullptr)); }
    /// Until there is something to read or to accept.
    void wait(int milliseconds, bool orRoom = false) const { waitFor(handle_, orRoom, milliseconds); }

    // Each says how many bytes went, which may be 0. Nothing once the other end has gone.
    [[nodiscard]] std::optional<std::size_t> write(std::string_view bytes) const {
        return counted(::send(handle_, bytes.data(), static_cast<Length>(bytes.size()), sendFlags));
    }
    std::optional<std::size_t> read(char* bytes, std::size_t room) const {
        const auto count = ::recv(handle_, bytes, static_cast<Length>(room), 0);
        return count != 0 ? counted(count) : std::nullopt;
    }

private:
    explicit Socket(Handle handle) : handle_(handle) {
        if (isOpen()) {
            prepare(handle);
        }
    }

    template <class Call>
    bool at(const std::string& path, Call call) const {
        Address address{};
        address.sun_family = AF_UNIX;
        return path.copy(address.sun_path, sizeof address.sun_path - 1) == path.size() &&
               call(handle_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    }

    static std::optional<std::size_t> counted(std::int64_t count) {
        if (count < 0) {
            return shouldTryAgain() ? std::optional<std::size_t>{0} : std::nullopt;
        }
        return static_cast<std::size_t>(count);
    }

    Handle handle_ = noHandle;
};

} // namespace tickfsm::live::platform
