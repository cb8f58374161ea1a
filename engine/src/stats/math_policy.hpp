#pragma once

#include <boost/math/policies/policy.hpp>

namespace banditscope {

/// Keeps Boost.Math in doubles, since long double differs between platforms and is emulated in
/// wasm. Arguments are checked before they reach it, so it need not throw.
using MathPolicy = boost::math::policies::policy<
    boost::math::policies::promote_double<false>,
    boost::math::policies::domain_error<boost::math::policies::ignore_error>,
    boost::math::policies::pole_error<boost::math::policies::ignore_error>,
    boost::math::policies::overflow_error<boost::math::policies::ignore_error>,
    boost::math::policies::rounding_error<boost::math::policies::ignore_error>,
    boost::math::policies::evaluation_error<boost::math::policies::ignore_error>>;

}  // namespace banditscope
