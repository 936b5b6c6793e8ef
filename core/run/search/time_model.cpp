#include "core/run/search/time_model.h"

#include <Eigen/Cholesky>
#include <unsupported/Eigen/SpecialFunctions>

#include <algorithm>
#include <numbers>

namespace ks {
namespace {

using Eigen::ArrayXf;
using Eigen::ArrayXXf;
using Eigen::Index;
using Eigen::MatrixXf;
using Eigen::VectorXf;

constexpr float priorNoise = 0.08F;
/// Keeps the covariance positive definite in single precision.
constexpr float leastNoise = 2e-3F;
/// Of the unknown mean, against a signal's variance of 1.
constexpr float meanVariance = 1;
/// Of the prior on each weight's logarithm.
constexpr float priorSpread = 0.8F;

/// A row a point.
MatrixXf matrixOf(std::span<const Point> points)
{
    MatrixXf matrix(points.size(), points.front().size());
    for (Index row = 0; row < matrix.rows(); ++row)
        matrix.row(row) = VectorXf::Map(points[row].data(), matrix.cols());
    return matrix;
}

/// Normal quantiles of the ranks, which equal times share, with mean 0 and variance 1.
VectorXf normalScores(std::span<const double> times)
{
    ArrayXf quantiles(times.size());
    for (Index i = 0; i < quantiles.size(); ++i) {
        const auto [first, last] = std::ranges::equal_range(times, times[i]);
        quantiles[i] = static_cast<float>((first - times.begin()) + (last - times.begin())) / 2;
    }
    ArrayXf scores = (quantiles / static_cast<float>(times.size())).ndtri();
    scores -= scores.mean();
    return scores / std::sqrt(scores.square().mean());
}

/// Matérn 3/2, with the mean's share.
MatrixXf covarianceAt(const ArrayXXf& distances)
{
    return (1 + distances) * (-distances).exp() + meanVariance;
}

double logExpectedImprovement(double gain, double deviation)
{
    using namespace std::numbers;
    const double z = gain / deviation;
    const double scaledPeak = deviation * inv_sqrtpi / sqrt2;
    // Far in the tail the exact form cancels to nothing, and its asymptote keeps the candidates in order.
    if (z < -5)
        return std::log(scaledPeak / (z * z + 3)) - z * z / 2;
    return std::log(gain * std::erfc(-z / sqrt2) / 2 + scaledPeak * std::exp(-z * z / 2));
}

} // namespace

class TimeModel::Process {
public:
    explicit Process(const std::vector<float>& priorWeights) : m_prior(priorWeights.size() + 1)
    {
        m_prior << ArrayXf::Map(priorWeights.data(), std::ssize(priorWeights)), priorNoise;
        m_prior = m_prior.log();
        m_logWeights = m_prior;
        m_momentum = m_meanSquare = ArrayXf::Zero(m_prior.size());
    }

    void fit(const MatrixXf& points, const VectorXf& scores)
    {
        const Index known = scores.size();
        m_points = points.topRows(known);
        // Early results change the picture most, and steps on them cost least.
        for (int step = known < 40 ? 3 : 1; step > 0; --step)
            climb(likelihoodGradient(scores));

        m_points = points;
        const MatrixXf covariance = covarianceAt(distancesTo(points));
        factorize(covariance, scores);
        const VectorXf forecast = covariance.leftCols(known) * m_coefficients;
        m_best = scores.minCoeff();
        if (points.rows() > known)
            m_best = std::min(m_best, forecast.tail(points.rows() - known).minCoeff());
    }

    std::vector<float> promise(const MatrixXf& points) const
    {
        MatrixXf covariance = covarianceAt(distancesTo(points));
        const VectorXf means = covariance.topRows(m_coefficients.size()).transpose() * m_coefficients;
        m_cholesky.matrixL().solveInPlace(covariance);
        std::vector<float> promises;
        for (Index i = 0; i < points.rows(); ++i) {
            const float variance = m_scale * std::max(1e-5F, 1 + meanVariance - covariance.col(i).squaredNorm());
            promises.push_back(static_cast<float>(logExpectedImprovement(m_best - means[i], std::sqrt(variance))));
        }
        return promises;
    }

private:
    auto gaps(Index feature, float value) const { return (m_points.col(feature).array() - value).square().min(1.0F); }

    /// A row for each of the model's points, a column for each of these.
    ArrayXXf distancesTo(const MatrixXf& points) const
    {
        const ArrayXf weights = m_logWeights.exp();
        ArrayXXf squares = ArrayXXf::Zero(m_points.rows(), points.rows());
        for (Index point = 0; point < points.rows(); ++point) {
            for (Index feature = 0; feature < points.cols(); ++feature)
                squares.col(point) += weights[feature] * gaps(feature, points(point, feature));
        }
        return (3 * squares).sqrt();
    }

    float noise() const { return std::exp(m_logWeights[m_logWeights.size() - 1]); }

    /// The factor's top left corner is that of the measured points alone.
    void factorize(MatrixXf covariance, const VectorXf& scores)
    {
        covariance.diagonal().array() += noise() + leastNoise;
        m_cholesky.compute(covariance);
        const auto measured = m_cholesky.matrixLLT().topLeftCorner(scores.size(), scores.size());
        m_coefficients = measured.transpose().triangularView<Eigen::Upper>().solve(
            measured.triangularView<Eigen::Lower>().solve(scores));
        m_scale = (scores.dot(m_coefficients) + 2) / static_cast<float>(scores.size() + 2);
    }

    ArrayXf likelihoodGradient(const VectorXf& scores)
    {
        const ArrayXXf distances = distancesTo(m_points);
        factorize(covarianceAt(distances), scores);
        const Index count = scores.size();
        MatrixXf slope = m_coefficients * m_coefficients.transpose() / m_scale;
        slope -= m_cholesky.solve(MatrixXf::Identity(count, count));

        ArrayXf gradient = ArrayXf::Zero(m_logWeights.size());
        gradient[m_points.cols()] = slope.trace();
        slope.array() *= 1.5F * (-distances).exp();
        for (Index point = 0; point < count; ++point) {
            for (Index feature = 0; feature < m_points.cols(); ++feature)
                gradient[feature] -= (slope.col(point).array() * gaps(feature, m_points(point, feature))).sum();
        }
        return gradient * m_logWeights.exp() / 2 - (m_logWeights - m_prior) / (priorSpread * priorSpread);
    }

    /// One step of Adam.
    void climb(const ArrayXf& gradient)
    {
        m_momentum = 0.6F * m_momentum + 0.4F * gradient;
        m_meanSquare = 0.9F * m_meanSquare + 0.1F * gradient.square();
        m_unseenShare *= 0.9F;
        m_logWeights += 0.15F * m_momentum / ((m_meanSquare / (1 - m_unseenShare)).sqrt() + 0.3F);
    }

    ArrayXf m_prior;
    ArrayXf m_logWeights; ///< The features', then the noise's.
    ArrayXf m_momentum;
    ArrayXf m_meanSquare;
    float m_unseenShare = 1;

    MatrixXf m_points;
    Eigen::LLT<MatrixXf> m_cholesky;
    VectorXf m_coefficients;
    float m_scale = 1;
    float m_best = 0;
};

TimeModel::TimeModel(const std::vector<float>& priorWeights) : m_process(std::make_unique<Process>(priorWeights)) {}

TimeModel::~TimeModel() = default;

void TimeModel::fit(std::span<const Point> points, std::span<const double> times)
{
    m_process->fit(matrixOf(points), normalScores(times));
}

std::vector<float> TimeModel::promise(std::span<const Point> points) const
{
    return points.empty() ? std::vector<float>() : m_process->promise(matrixOf(points));
}

} // namespace ks
