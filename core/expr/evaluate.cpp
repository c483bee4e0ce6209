#include "core/expr/evaluate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tickfsm::expr {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

Value onInts(Op op, std::int64_t left, std::int64_t right) {
    switch (op) {
    case Op::Negate: return wrapped(-left);
    case Op::Complement: return wrapped(~left);
    case Op::Abs: return wrapped(std::abs(left));
    case Op::Add: return wrapped(left + right);
    case Op::Subtract: return wrapped(left - right);
    case Op::Multiply: return wrapped(left * right);
    case Op::Remainder: return right != 0 ? wrapped(left % right) : 0;
    case Op::Min: return wrapped(std::min(left, right));
    case Op::Max: return wrapped(std::max(left, right));
    case Op::BitAnd: return wrapped(left & right);
    case Op::BitOr: return wrapped(left | right);
    case Op::BitXor: return wrapped(left ^ right);
    case Op::ShiftLeft: return wrapped(left << (right & 31));
    default: return wrapped(left >> (right & 31));
    }
}

/// Halves go up, and a result of zero keeps its sign.
double roundAsJavaScript(double value) {
    const double below = std::floor(value);
    return std::copysign(value - below >= 0.5 ? below + 1 : below, value);
}

/// NaN is passed on, and -0 is less than 0.
double leastOrGreatest(bool wantsLeast, double left, double right) {
    if (std::isnan(left) || std::isnan(right)) {
        return notANumber;
    }
    const bool leftIsLess = left < right || (left == right && std::signbit(left));
    return leftIsLess == wantsLeast ? left : right;
}

/// A double has over twice a float's digits, so rounding one of these results to a float gives float arithmetic's own.
double onReals(Op op, double left, double right) {
    switch (op) {
    case Op::Negate: return -left;
    case Op::Abs: return std::abs(left);
    case Op::Floor: return std::floor(left);
    case Op::Ceil: return std::ceil(left);
    case Op::Round: return roundAsJavaScript(left);
    case Op::Sqrt: return std::sqrt(left);
    case Op::Add: return left + right;
    case Op::Subtract: return left - right;
    case Op::Multiply: return left * right;
    case Op::Divide: return left / right;
    case Op::Remainder: return std::fmod(left, right);
    case Op::Pow: return std::abs(left) == 1 && !std::isfinite(right) ? notANumber : std::pow(left, right); // C says 1.
    default: return leastOrGreatest(op == Op::Min, left, right);
    }
}

bool test(Op op, Value left, Value right) {
    switch (op) {
    case Op::Not: return !isTrue(left);
    case Op::Less: return left < right;
    case Op::LessOrEqual: return left <= right;
    case Op::Greater: return left > right;
    case Op::GreaterOrEqual: return left >= right;
    case Op::Equal: return left == right;
    default: return left != right;
    }
}

} // namespace

Value narrowed(Value value, Type type) {
    using Limits = std::numeric_limits<std::int32_t>;
    switch (type) {
    case Type::Int:
        return std::isnan(value) ? 0
                                 : static_cast<std::int32_t>(std::clamp<double>(value, Limits::min(), Limits::max()));
    case Type::Float: return static_cast<float>(value);
    default: return value;
    }
}

Value operate(Op op, Type type, Value left, Value right) {
    if (op == Op::Convert) {
        return narrowed(left, type);
    }
    if (type == Type::Bool) {
        return test(op, left, right) ? 1 : 0;
    }
    return type == Type::Int ? onInts(op, static_cast<std::int64_t>(left), static_cast<std::int64_t>(right))
                             : narrowed(onReals(op, left, right), type);
}

} // namespace tickfsm::expr
