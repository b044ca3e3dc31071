"""Each option's type and meaning. `make keywords` writes this file from the library's lists."""
from typing import TYPE_CHECKING, Literal, Optional, Sequence, TypedDict, Union

from ._options import PerAxis
from ._progress import ProgressChoice
from ._sources import Data, Path

if TYPE_CHECKING:
    from ._model import Model


class RunKeywords(TypedDict, total=False):
    backend: Optional[Literal["fast", "ref"]]
    """ref is the proved reference, and slow"""
    precision: Optional[Literal["auto", "double"]]
    """auto transforms float32 and float16 data in floats"""
    threads: Optional[int]
    """threads to use (default: every core); results do not depend on it"""
    seed: Optional[int]
    """the seed of whatever is random (default 0)"""
    wisdom: Optional[Path]
    """FILE: measure FFTW's plans once and keep them in FILE"""
    progress: ProgressChoice
    """a function that gets each Progress, or True or False for a bar (default: a bar for long work)"""


class AxesKeywords(TypedDict, total=False):
    layout: Optional[str]
    """a letter per axis: n sample (may repeat), c channel, x y z t space, p mesh, s step"""
    points: Union[Literal["periodic", "closed", "centered"], str, Sequence[str], None]
    """periodic (j/N, the default), closed (j/(N-1)) or centered"""


class LayoutKeywords(AxesKeywords, total=False):
    output_layout: Optional[str]
    """as layout, for outputs that differ"""
    output_points: Union[Literal["periodic", "closed", "centered"], str, Sequence[str], None]
    """as points, for outputs that differ"""


class TransformKeywords(AxesKeywords, RunKeywords, total=False):
    pass


class DataKeywords(LayoutKeywords, RunKeywords, total=False):
    coordinates: Union[Data, Sequence[Optional[Data]], None]
    """for each space axis, its points' positions in any units, their data name, or None if uniform"""
    output_coordinates: Union[Data, Sequence[Optional[Data]], None]
    """as coordinates, for outputs that differ"""


class LeastSquaresKeywords(TypedDict, total=False):
    bias: Optional[bool]
    """learn a constant field too"""
    bound: Optional[float]
    """C: limit the norm of each mode's multiplier, or of a linear map, to C"""
    ridge: Union[float, Literal["auto"], None]
    """R: add R times the map's squared norm to the loss (a kernel chooses R by default)"""
    rcond: Optional[float]
    """T: diagonal, linear: ignore input directions with at most T^2 of a channel's energy"""
    smooth: Union[int, Literal["auto"], None]
    """H: fit each multiplier from the modes within H of its own"""


class SolveKeywords(LeastSquaresKeywords, RunKeywords, total=False):
    pass


class ModelKeywords(LeastSquaresKeywords, DataKeywords, total=False):
    basis: Union[Literal["fourier", "sine", "cosine", "legendre", "grid", "pca"], str, Sequence[str], None]
    """one for all axes, or one for each (default fourier, where it fits)"""
    output_basis: Union[Literal["fourier", "sine", "cosine", "legendre", "grid", "pca"], str, Sequence[str], None]
    """as basis, for outputs that differ"""
    modes: Union[PerAxis, Literal["auto"], None]
    """K: keep modes -K..K (default: all below Nyquist; fno fewer); legendre's degree; pca's count"""
    output_modes: Optional[PerAxis]
    """as modes, for outputs that differ"""
    energy: Optional[float]
    """pca: keep this share of the squared singular values"""
    output_energy: Optional[float]
    """as energy, for outputs that differ"""
    uncentered: Optional[bool]
    """pca: leave the mean field in"""
    map: Optional[Literal["default", "diagonal", "linear", "mlp", "multi-index", "fno", "kernel"]]
    """what takes inputs to outputs (default: diagonal where it fits, else linear)"""
    train_grid: Optional[PerAxis]
    """train on every k-th point, as in (32, 32)"""
    solver: Optional[Literal["exact", "sgd"]]
    """fit a multiplier by its closed form (the default) or by descent"""
    epochs: Optional[int]
    """training's passes over the samples"""
    batch_size: Optional[int]
    """samples per step of training"""
    learning_rate: Optional[float]
    """the largest step of training; steps then shrink, unless the schedule is constant"""
    augment: Union[Literal["shift", "flip", "transpose"], str, Sequence[str], None]
    """train with these symmetries of the problem"""
    encoder_share: Optional[float]
    """F: fit pca on the first F of the samples and the map on the rest"""
    history: Optional[int]
    """H: for trajectories: predict from the last H states (default 1)"""
    kernel: Optional[Literal["auto", "gaussian", "matern", "rational", "linear"]]
    """the kernel; auto takes the one with the least held-out error"""
    inducing: Optional[int]
    """the most samples that are centres of the kernel (default up to 2048)"""
    length_scale: Optional[float]
    """the kernel's width, in typical distances between inputs (default: by held-out error)"""
    norm: Optional[float]
    """S: kernel: distances weigh mode m by (1 + m^2)^(-S/2) (default: by held-out error)"""
    depth: Optional[int]
    """a network's hidden layers (default 2; fno 4)"""
    width: Optional[int]
    """units in each hidden layer (default 256; multi-index 32; fno 16)"""
    index_dim: Optional[int]
    """D: multi-index: each network sees only D learned directions"""
    nonzeros: Optional[int]
    """K: prune each network to K weights and biases"""
    weight_bound: Optional[float]
    """B: limit each of a network's weights and biases to B"""
    clip: Optional[float]
    """M: limit each entry of a network's output code to M"""
    sizing: Optional[Literal["fixed", "dense", "sparse"]]
    """dense and sparse size the network by Liu et al.'s rules"""
    intrinsic_dim: Optional[int]
    """the dimension that dense and sparse sizing assume"""
    loss: Optional[Literal["relative", "mse"]]
    """what training lowers (default relative)"""
    schedule: Optional[Literal["cosine", "constant", "linear"]]
    """the learning rate's course (default cosine; fno uses linear in its place)"""
    weight_decay: Optional[float]
    """how fast weights shrink (default: by how much the network overfits; fno: by its modes)"""
    validation: Optional[float]
    """the share of samples held out to pick the best epoch (default 0.1; fno 0.05)"""
    unroll: Optional[int]
    """U: fno: train on U steps of a trajectory at a time"""
    start_from: Union[Path, "Model", None]
    """fno: start from the weights of this model, or of the one in this file"""
    checkpoint: Optional[Path]
    """FILE: fno: keep the progress in FILE, and resume from it if it exists"""


class FitKeywords(ModelKeywords, total=False):
    auto: Optional[bool]
    """try many models on held-out samples, keep the best, and add error bands"""
    effort: Optional[float]
    """multiplies the work that auto may do (default 1)"""
    coverage: Optional[float]
    """the share of true values that error bands are to hold (default 0.9)"""


class ProblemKeywords(TypedDict, total=False):
    time: Optional[float]
    """how long the equation runs, or with steps each step"""
    fields: Optional[str]
    """periodic, or cosine series at centered points"""
    gamma: Optional[float]
    """smoothness: mode k has variance A^2 (4 pi^2 |k|^2 + 1)^-gamma"""
    amplitude: Optional[float]
    """the inputs' A"""
    noise: Optional[float]
    """the A of noise on the outputs, whose smoothness is 1.5 gamma"""
    type: Optional[str]
    """float64 or float32"""
    shift: Optional[float]
    """how far advection moves a field, in domain lengths"""
    operator_seed: Optional[int]
    """draws the operator, where seed draws the samples"""
    viscosity: Optional[float]
    """of the fluid"""
    length: Optional[float]
    """of the periodic domain"""
    steps: Optional[int]
    """make y a trajectory: x, and this many later states"""
    time_step: Optional[float]
    """the solver's longest; a fast flow shortens it"""
    solver_grid: Optional[int]
    """solve on at least this many points an axis, and keep every k-th"""
    settling_time: Optional[float]
    """how long it runs before the first state"""
    forcing: Optional[float]
    """the size of the force on the vorticity"""
    high: Optional[float]
    """the permeability where a random field is positive"""
    low: Optional[float]
    """the permeability elsewhere"""
    for_samples: Optional[int]
    """the n that it is hard for"""
    for_grid: Optional[int]
    """the N that it is hard for"""
    for_modes: Optional[int]
    """the K that it is hard for"""
    smoothness: Optional[int]
    """the s of H^s"""
    scaled_norm: Optional[float]
    """the fields' largest H^s norm, without factors of 2 pi"""
    intrinsic_dim: Optional[int]
    """how many numbers an output coefficient depends on"""
    input_dim: Optional[int]
    """trigonometric terms in an input"""
    output_dim: Optional[int]
    """trigonometric terms in an output"""
    code_noise: Optional[float]
    """the standard deviation of the noise in each output coefficient"""
