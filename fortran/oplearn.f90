! oplearn from Fortran 2018. Compile this file with your program, and link with -loplearn.
! docs/fortran.md is the guide, and the C headers document each call under the same name.
!
! `make fortran-module` writes this file from those headers and from fortran/parts. Make changes there.
module oplearn
    use, intrinsic :: iso_c_binding
    implicit none
    private

    public :: opl_view_of, opl_copy, opl_input_layout, opl_output_layout, opl_string, assignment(=)
    public :: opl_reader
    public :: opl_progress_callback
    public :: opl_warning_callback
    public :: opl_combine
    public :: opl_team_all_reduce
    public :: opl_last_error
    public :: opl_version
    public :: opl_text_free
    public :: opl_type_size
    public :: opl_type_name
    public :: opl_view_dense
    public :: opl_source_from_view
    public :: opl_source_from_reader
    public :: opl_source_shape
    public :: opl_source_read
    public :: opl_source_labels
    public :: opl_source_set_labels
    public :: opl_source_free
    public :: opl_option_list
    public :: opl_bound
    public :: opl_model_save
    public :: opl_model_load
    public :: opl_model_from_multiplier
    public :: opl_model_describe
    public :: opl_model_array
    public :: opl_model_free
    public :: opl_calibrate
    public :: opl_calibrate_sources
    public :: opl_check
    public :: opl_check_sources
    public :: opl_diagnose
    public :: opl_diagnose_sources
    public :: opl_diagnosis_term
    public :: opl_diagnosis_describe
    public :: opl_diagnosis_array
    public :: opl_diagnosis_free
    public :: opl_evaluation_create
    public :: opl_evaluation_describe
    public :: opl_evaluation_array
    public :: opl_evaluation_column_name
    public :: opl_evaluation_write
    public :: opl_evaluation_free
    public :: opl_experiment_list
    public :: opl_experiment
    public :: opl_model_figure
    public :: opl_diagnosis_figure
    public :: opl_mesh_create
    public :: opl_mesh_free
    public :: opl_evaluation_figure
    public :: opl_experiment_figure
    public :: opl_experiment_write_csv
    public :: opl_figure_add_subject
    public :: opl_figure_describe
    public :: opl_figure_write
    public :: opl_figure_free
    public :: opl_source_open
    public :: opl_source_uses_file
    public :: opl_source_copy
    public :: opl_file_describe
    public :: opl_file_write
    public :: opl_file_check_extension
    public :: opl_file_replace
    public :: opl_fit
    public :: opl_fit_sources
    public :: opl_accumulator_create
    public :: opl_accumulator_add
    public :: opl_accumulator_add_sources
    public :: opl_accumulator_merge
    public :: opl_accumulator_solve
    public :: opl_accumulator_describe
    public :: opl_accumulator_save
    public :: opl_accumulator_load
    public :: opl_accumulator_free
    public :: opl_generate_list
    public :: opl_generate
    public :: opl_predict_shape
    public :: opl_predict
    public :: opl_predict_source
    public :: opl_plan_create
    public :: opl_plan_predict
    public :: opl_plan_set_parameters
    public :: opl_plan_free
    public :: opl_evaluate
    public :: opl_evaluate_sources
    public :: opl_evaluate_steps
    public :: opl_gradient
    public :: opl_plan_gradient
    public :: opl_gradient_steps
    public :: opl_transform_shape
    public :: opl_transform
    public :: opl_transform_source

    integer(c_int), parameter, public :: OPL_MAX_AXES = 4
    integer(c_int), parameter, public :: OPL_MAX_RANK = 8
    real(c_double), parameter, public :: OPL_NONE = -1.0_c_double
    integer(c_int), parameter, public :: OPL_OK = 0
    integer(c_int), parameter, public :: OPL_ERROR_ARGUMENT = 1
    integer(c_int), parameter, public :: OPL_ERROR_DATA = 2
    integer(c_int), parameter, public :: OPL_ERROR_FILE = 3
    integer(c_int), parameter, public :: OPL_ERROR_FORMAT = 4
    integer(c_int), parameter, public :: OPL_ERROR_MEMORY = 5
    integer(c_int), parameter, public :: OPL_ERROR_UNSUPPORTED = 6
    integer(c_int), parameter, public :: OPL_ERROR_NUMERIC = 7
    integer(c_int), parameter, public :: OPL_CANCELLED = 8
    integer(c_int), parameter, public :: OPL_FLOAT64 = 0
    integer(c_int), parameter, public :: OPL_FLOAT32 = 1
    integer(c_int), parameter, public :: OPL_FLOAT16 = 2
    integer(c_int), parameter, public :: OPL_BOOL = 3
    integer(c_int), parameter, public :: OPL_INT8 = 4
    integer(c_int), parameter, public :: OPL_INT16 = 5
    integer(c_int), parameter, public :: OPL_INT32 = 6
    integer(c_int), parameter, public :: OPL_INT64 = 7
    integer(c_int), parameter, public :: OPL_UINT8 = 8
    integer(c_int), parameter, public :: OPL_UINT16 = 9
    integer(c_int), parameter, public :: OPL_UINT32 = 10
    integer(c_int), parameter, public :: OPL_UINT64 = 11
    integer(c_int), parameter, public :: OPL_COMPLEX128 = 12
    integer(c_int), parameter, public :: OPL_BACKEND_FAST = 0
    integer(c_int), parameter, public :: OPL_BACKEND_REF = 1
    integer(c_int), parameter, public :: OPL_PRECISION_AUTO = 0
    integer(c_int), parameter, public :: OPL_PRECISION_DOUBLE = 1
    integer(c_int), parameter, public :: OPL_POINTS_PERIODIC = 0
    integer(c_int), parameter, public :: OPL_POINTS_CLOSED = 1
    integer(c_int), parameter, public :: OPL_POINTS_CENTERED = 2
    integer(c_int), parameter, public :: OPL_BASIS_FOURIER = 0
    integer(c_int), parameter, public :: OPL_BASIS_SINE = 1
    integer(c_int), parameter, public :: OPL_BASIS_COSINE = 2
    integer(c_int), parameter, public :: OPL_BASIS_LEGENDRE = 3
    integer(c_int), parameter, public :: OPL_BASIS_GRID = 4
    integer(c_int), parameter, public :: OPL_BASIS_PCA = 5
    integer(c_int), parameter, public :: OPL_MAP_DEFAULT = 0
    integer(c_int), parameter, public :: OPL_MAP_DIAGONAL = 1
    integer(c_int), parameter, public :: OPL_MAP_LINEAR = 2
    integer(c_int), parameter, public :: OPL_MAP_MLP = 3
    integer(c_int), parameter, public :: OPL_MAP_MULTI_INDEX = 4
    integer(c_int), parameter, public :: OPL_MAP_FNO = 5
    integer(c_int), parameter, public :: OPL_MAP_KERNEL = 6
    integer(c_int), parameter, public :: OPL_KERNEL_AUTO = 0
    integer(c_int), parameter, public :: OPL_KERNEL_GAUSSIAN = 1
    integer(c_int), parameter, public :: OPL_KERNEL_MATERN = 2
    integer(c_int), parameter, public :: OPL_KERNEL_RATIONAL = 3
    integer(c_int), parameter, public :: OPL_KERNEL_LINEAR = 4
    integer(c_int), parameter, public :: OPL_SOLVER_EXACT = 0
    integer(c_int), parameter, public :: OPL_SOLVER_SGD = 1
    integer(c_int), parameter, public :: OPL_AUGMENT_SHIFT = 1
    integer(c_int), parameter, public :: OPL_AUGMENT_FLIP = 2
    integer(c_int), parameter, public :: OPL_AUGMENT_TRANSPOSE = 4
    integer(c_int), parameter, public :: OPL_REPLY_CONTINUE = 0
    integer(c_int), parameter, public :: OPL_REPLY_CANCEL = 1
    integer(c_int), parameter, public :: OPL_REPLY_FINISH = 2
    integer(c_int), parameter, public :: OPL_LOSS_RELATIVE = 0
    integer(c_int), parameter, public :: OPL_LOSS_MSE = 1
    integer(c_int), parameter, public :: OPL_SCHEDULE_COSINE = 0
    integer(c_int), parameter, public :: OPL_SCHEDULE_CONSTANT = 1
    integer(c_int), parameter, public :: OPL_SCHEDULE_LINEAR = 2
    integer(c_int), parameter, public :: OPL_SIZING_FIXED = 0
    integer(c_int), parameter, public :: OPL_SIZING_DENSE = 1
    integer(c_int), parameter, public :: OPL_SIZING_SPARSE = 2

    type, bind(c), public :: opl_source
        type(c_ptr) :: address = c_null_ptr
    end type

    type, bind(c), public :: opl_model
        type(c_ptr) :: address = c_null_ptr
    end type

    type, bind(c), public :: opl_diagnosis
        type(c_ptr) :: address = c_null_ptr
    end type

    type, bind(c), public :: opl_evaluation
        type(c_ptr) :: address = c_null_ptr
    end type

    type, bind(c), public :: opl_figure
        type(c_ptr) :: address = c_null_ptr
    end type

    type, bind(c), public :: opl_mesh
        type(c_ptr) :: address = c_null_ptr
    end type

    type, bind(c), public :: opl_accumulator
        type(c_ptr) :: address = c_null_ptr
    end type

    type, bind(c), public :: opl_plan
        type(c_ptr) :: address = c_null_ptr
    end type

    ! A C string in a struct. Assign a Fortran string to it, and read it with opl_string.
    type, bind(c), public :: opl_text
        type(c_ptr) :: address = c_null_ptr
    end type

    ! Every field starts at zero, which asks for the default, and `size` at the struct's size. A type cannot refer to
    ! its own size, so it takes that of a twin.
    type, bind(c), public :: opl_view
        type(c_ptr) :: data = c_null_ptr
        integer(c_int) :: type = 0
        integer(c_int) :: rank = 0
        integer(c_size_t) :: extents(OPL_MAX_RANK) = 0
        integer(c_ptrdiff_t) :: strides(OPL_MAX_RANK) = 0
    end type

    type, bind(c), public :: opl_per_axis
        integer(c_int) :: count = 0
        integer(c_int) :: values(OPL_MAX_AXES) = 0
    end type

    type, bind(c), public :: opl_coordinates
        integer(c_size_t) :: count = 0
        type(c_ptr) :: values = c_null_ptr
    end type

    type, bind(c) :: twin_of_opl_progress
        integer(c_size_t) :: size = 0
        type(opl_text) :: stage = opl_text()
        integer(c_size_t) :: done = 0
        integer(c_size_t) :: total = 0
        real(c_double) :: loss = 0
    end type
    type, bind(c), public :: opl_progress
        integer(c_size_t) :: size = c_sizeof(twin_of_opl_progress())
        type(opl_text) :: stage = opl_text()
        integer(c_size_t) :: done = 0
        integer(c_size_t) :: total = 0
        real(c_double) :: loss = 0
    end type

    type, bind(c) :: twin_of_opl_options
        integer(c_size_t) :: size = 0
        integer(c_int) :: backend = 0
        integer(c_int) :: precision = 0
        integer(c_int) :: threads = 0
        integer(c_int64_t) :: seed = 0
        type(opl_text) :: wisdom = opl_text()
        type(c_funptr) :: progress = c_null_funptr
        type(c_ptr) :: progress_context = c_null_ptr
        type(c_ptr) :: team = c_null_ptr
        type(opl_text) :: layout = opl_text()
        type(opl_text) :: output_layout = opl_text()
        type(opl_per_axis) :: points = opl_per_axis()
        type(opl_per_axis) :: output_points = opl_per_axis()
        type(opl_coordinates) :: coordinates(OPL_MAX_AXES) = opl_coordinates()
        type(opl_coordinates) :: output_coordinates(OPL_MAX_AXES) = opl_coordinates()
        type(opl_per_axis) :: grid = opl_per_axis()
        type(opl_per_axis) :: basis = opl_per_axis()
        type(opl_per_axis) :: output_basis = opl_per_axis()
        type(opl_per_axis) :: modes = opl_per_axis()
        type(opl_per_axis) :: output_modes = opl_per_axis()
        real(c_double) :: energy = 0
        real(c_double) :: output_energy = 0
        integer(c_int) :: uncentered = 0
        integer(c_int) :: map = 0
        integer(c_int) :: bias = 0
        real(c_double) :: bound = 0
        real(c_double) :: ridge = 0
        real(c_double) :: rcond = 0
        type(opl_per_axis) :: train_grid = opl_per_axis()
        integer(c_int) :: auto_modes = 0
        integer(c_int) :: auto_ridge = 0
        integer(c_int) :: solver = 0
        integer(c_int) :: epochs = 0
        integer(c_int) :: batch_size = 0
        real(c_double) :: learning_rate = 0
        integer(c_int) :: augment = 0
        real(c_double) :: encoder_share = 0
        type(c_ptr) :: network = c_null_ptr
        integer(c_int64_t) :: scratch_predictions = 0
        type(c_funptr) :: warning = c_null_funptr
        type(c_ptr) :: warning_context = c_null_ptr
        integer(c_int64_t) :: history = 0
        type(opl_source) :: parameters = opl_source()
        integer(c_int) :: smooth = 0
        integer(c_int) :: auto_smooth = 0
        integer(c_int) :: kernel = 0
        integer(c_int) :: inducing = 0
        real(c_double) :: length_scale = 0
        real(c_double) :: norm = 0
        integer(c_int) :: automatic = 0
        integer(c_int) :: spread = 0
        real(c_double) :: effort = 0
        real(c_double) :: coverage = 0
        integer(c_int64_t) :: finite_predictions = 0
    end type
    type, bind(c), public :: opl_options
        integer(c_size_t) :: size = c_sizeof(twin_of_opl_options())
        integer(c_int) :: backend = 0
        integer(c_int) :: precision = 0
        integer(c_int) :: threads = 0
        integer(c_int64_t) :: seed = 0
        type(opl_text) :: wisdom = opl_text()
        type(c_funptr) :: progress = c_null_funptr
        type(c_ptr) :: progress_context = c_null_ptr
        type(c_ptr) :: team = c_null_ptr
        type(opl_text) :: layout = opl_text()
        type(opl_text) :: output_layout = opl_text()
        type(opl_per_axis) :: points = opl_per_axis()
        type(opl_per_axis) :: output_points = opl_per_axis()
        type(opl_coordinates) :: coordinates(OPL_MAX_AXES) = opl_coordinates()
        type(opl_coordinates) :: output_coordinates(OPL_MAX_AXES) = opl_coordinates()
        type(opl_per_axis) :: grid = opl_per_axis()
        type(opl_per_axis) :: basis = opl_per_axis()
        type(opl_per_axis) :: output_basis = opl_per_axis()
        type(opl_per_axis) :: modes = opl_per_axis()
        type(opl_per_axis) :: output_modes = opl_per_axis()
        real(c_double) :: energy = 0
        real(c_double) :: output_energy = 0
        integer(c_int) :: uncentered = 0
        integer(c_int) :: map = 0
        integer(c_int) :: bias = 0
        real(c_double) :: bound = 0
        real(c_double) :: ridge = 0
        real(c_double) :: rcond = 0
        type(opl_per_axis) :: train_grid = opl_per_axis()
        integer(c_int) :: auto_modes = 0
        integer(c_int) :: auto_ridge = 0
        integer(c_int) :: solver = 0
        integer(c_int) :: epochs = 0
        integer(c_int) :: batch_size = 0
        real(c_double) :: learning_rate = 0
        integer(c_int) :: augment = 0
        real(c_double) :: encoder_share = 0
        type(c_ptr) :: network = c_null_ptr
        integer(c_int64_t) :: scratch_predictions = 0
        type(c_funptr) :: warning = c_null_funptr
        type(c_ptr) :: warning_context = c_null_ptr
        integer(c_int64_t) :: history = 0
        type(opl_source) :: parameters = opl_source()
        integer(c_int) :: smooth = 0
        integer(c_int) :: auto_smooth = 0
        integer(c_int) :: kernel = 0
        integer(c_int) :: inducing = 0
        real(c_double) :: length_scale = 0
        real(c_double) :: norm = 0
        integer(c_int) :: automatic = 0
        integer(c_int) :: spread = 0
        real(c_double) :: effort = 0
        real(c_double) :: coverage = 0
        integer(c_int64_t) :: finite_predictions = 0
    end type

    type, bind(c) :: twin_of_opl_bound_request
        integer(c_size_t) :: size = 0
        integer(c_int) :: axes = 0
        integer(c_int) :: smoothness = 0
        real(c_double) :: norm = 0
        real(c_double) :: bound = 0
        real(c_double) :: samples = 0
        real(c_double) :: grid = 0
        real(c_double) :: modes = 0
        real(c_double) :: risk = 0
    end type
    type, bind(c), public :: opl_bound_request
        integer(c_size_t) :: size = c_sizeof(twin_of_opl_bound_request())
        integer(c_int) :: axes = 0
        integer(c_int) :: smoothness = 0
        real(c_double) :: norm = 0
        real(c_double) :: bound = 0
        real(c_double) :: samples = 0
        real(c_double) :: grid = 0
        real(c_double) :: modes = 0
        real(c_double) :: risk = 0
    end type

    type, bind(c) :: twin_of_opl_check_result
        integer(c_size_t) :: size = 0
        integer(c_int) :: passed = 0
        integer(c_size_t) :: modes_checked = 0
        integer(c_size_t) :: points_checked = 0
        real(c_double) :: mode_discrepancy = 0
        real(c_double) :: point_discrepancy = 0
        character(kind=c_char) :: agrees(1024) = c_null_char
        character(kind=c_char) :: differs(1024) = c_null_char
        character(kind=c_char) :: not_checked(1024) = c_null_char
    end type
    type, bind(c), public :: opl_check_result
        integer(c_size_t) :: size = c_sizeof(twin_of_opl_check_result())
        integer(c_int) :: passed = 0
        integer(c_size_t) :: modes_checked = 0
        integer(c_size_t) :: points_checked = 0
        real(c_double) :: mode_discrepancy = 0
        real(c_double) :: point_discrepancy = 0
        character(kind=c_char) :: agrees(1024) = c_null_char
        character(kind=c_char) :: differs(1024) = c_null_char
        character(kind=c_char) :: not_checked(1024) = c_null_char
    end type

    type, bind(c) :: twin_of_opl_evaluation_request
        integer(c_size_t) :: size = 0
        integer(c_size_t) :: steps = 0
        integer(c_int) :: per_sample = 0
        integer(c_int) :: examples = 0
    end type
    type, bind(c), public :: opl_evaluation_request
        integer(c_size_t) :: size = c_sizeof(twin_of_opl_evaluation_request())
        integer(c_size_t) :: steps = 0
        integer(c_int) :: per_sample = 0
        integer(c_int) :: examples = 0
    end type

    type, bind(c) :: twin_of_opl_errors
        integer(c_size_t) :: size = 0
        integer(c_size_t) :: samples = 0
        integer(c_size_t) :: zero_samples = 0
        real(c_double) :: relative_l2 = 0
        real(c_double) :: relative_mse = 0
        real(c_double) :: mse = 0
    end type
    type, bind(c), public :: opl_errors
        integer(c_size_t) :: size = c_sizeof(twin_of_opl_errors())
        integer(c_size_t) :: samples = 0
        integer(c_size_t) :: zero_samples = 0
        real(c_double) :: relative_l2 = 0
        real(c_double) :: relative_mse = 0
        real(c_double) :: mse = 0
    end type

    type, bind(c) :: twin_of_opl_network_options
        integer(c_size_t) :: size = 0
        integer(c_int) :: depth = 0
        integer(c_int) :: width = 0
        integer(c_int) :: index_dim = 0
        integer(c_int) :: nonzeros = 0
        real(c_double) :: weight_bound = 0
        real(c_double) :: clip = 0
        integer(c_int) :: sizing = 0
        integer(c_int) :: intrinsic_dim = 0
        integer(c_int) :: loss = 0
        integer(c_int) :: schedule = 0
        real(c_double) :: weight_decay = 0
        real(c_double) :: validation = 0
        integer(c_int64_t) :: unroll = 0
        type(opl_text) :: start_from = opl_text()
        type(opl_text) :: checkpoint = opl_text()
    end type
    type, bind(c), public :: opl_network_options
        integer(c_size_t) :: size = c_sizeof(twin_of_opl_network_options())
        integer(c_int) :: depth = 0
        integer(c_int) :: width = 0
        integer(c_int) :: index_dim = 0
        integer(c_int) :: nonzeros = 0
        real(c_double) :: weight_bound = 0
        real(c_double) :: clip = 0
        integer(c_int) :: sizing = 0
        integer(c_int) :: intrinsic_dim = 0
        integer(c_int) :: loss = 0
        integer(c_int) :: schedule = 0
        real(c_double) :: weight_decay = 0
        real(c_double) :: validation = 0
        integer(c_int64_t) :: unroll = 0
        type(opl_text) :: start_from = opl_text()
        type(opl_text) :: checkpoint = opl_text()
    end type

    type, bind(c) :: twin_of_opl_team
        integer(c_size_t) :: size = 0
        integer(c_int) :: rank = 0
        integer(c_int) :: ranks = 0
        type(c_funptr) :: all_reduce = c_null_funptr
        type(c_ptr) :: context = c_null_ptr
    end type
    type, bind(c), public :: opl_team
        integer(c_size_t) :: size = c_sizeof(twin_of_opl_team())
        integer(c_int) :: rank = 0
        integer(c_int) :: ranks = 0
        type(c_funptr) :: all_reduce = c_null_funptr
        type(c_ptr) :: context = c_null_ptr
    end type

    ! The ranks of views that every call refuses.
    integer(c_int), parameter :: NO_ARRAY = -1, MISPLACED_ARRAY = -2

    type :: kept_text
        character(kind=c_char), allocatable :: letters(:)
        type(kept_text), pointer :: next => null()
    end type
    type(kept_text), pointer :: kept_texts => null()

    ! opl_view_of(array, axes, layout [, stat, errmsg]) is a view of the array's own memory.
    ! `axes` has a letter for each of its dimensions, and `layout` puts those letters in the order of the view's axes.
    ! So with "xyn" and "nxy", u(i, j, k) is what Python calls u[k - 1, i - 1, j - 1].
    interface opl_view_of
        module procedure view_of_float64_1
        module procedure view_of_float64_2
        module procedure view_of_float64_3
        module procedure view_of_float64_4
        module procedure view_of_float64_5
        module procedure view_of_float64_6
        module procedure view_of_float64_7
        module procedure view_of_float64_8
        module procedure view_of_float32_1
        module procedure view_of_float32_2
        module procedure view_of_float32_3
        module procedure view_of_float32_4
        module procedure view_of_float32_5
        module procedure view_of_float32_6
        module procedure view_of_float32_7
        module procedure view_of_float32_8
        module procedure view_of_complex128_1
        module procedure view_of_complex128_2
        module procedure view_of_complex128_3
        module procedure view_of_complex128_4
        module procedure view_of_complex128_5
        module procedure view_of_complex128_6
        module procedure view_of_complex128_7
        module procedure view_of_complex128_8
    end interface

    ! The Fortran string in a C string: an opl_text, a type(c_ptr) or an array of characters.
    interface opl_string
        module procedure string_of_text, string_at, string_of_letters
    end interface

    interface opl_text
        module procedure text_of_string
    end interface

    interface assignment(=)
        module procedure assign_text
    end interface

    abstract interface
        function opl_reader(context, first, count, buffer) result(returned) bind(c)
            import
            type(c_ptr), value :: context
            integer(c_size_t), value :: first
            integer(c_size_t), value :: count
            type(c_ptr), value :: buffer
            integer(c_int) :: returned
        end function
        function opl_progress_callback(context, progress) result(returned) bind(c)
            import
            type(c_ptr), value :: context
            type(opl_progress), intent(in) :: progress
            integer(c_int) :: returned
        end function
        subroutine opl_warning_callback(context, message) bind(c)
            import
            type(c_ptr), value :: context
            type(c_ptr), value :: message
        end subroutine
        subroutine opl_combine(context, earlier, later, bytes) bind(c)
            import
            type(c_ptr), value :: context
            type(c_ptr), value :: earlier
            type(c_ptr), value :: later
            integer(c_size_t), value :: bytes
        end subroutine
        function opl_team_all_reduce(context, buffer, bytes, combine, combine_context) result(returned) bind(c)
            import
            type(c_ptr), value :: context
            type(c_ptr), value :: buffer
            integer(c_size_t), value :: bytes
            type(c_funptr), value :: combine
            type(c_ptr), value :: combine_context
            integer(c_int) :: returned
        end function
    end interface

    interface
        function c_strlen(text) bind(c, name="strlen")
            import
            type(c_ptr), value :: text
            integer(c_size_t) :: c_strlen
        end function
        function c_opl_last_error() result(returned) bind(c, name="opl_last_error")
            import
            type(c_ptr) :: returned
        end function
        function c_opl_version() result(returned) bind(c, name="opl_version")
            import
            type(c_ptr) :: returned
        end function
        subroutine c_opl_text_free(text) bind(c, name="opl_text_free")
            import
            type(c_ptr), value :: text
        end subroutine
        function c_opl_type_size(type) result(returned) bind(c, name="opl_type_size")
            import
            integer(c_int), value :: type
            integer(c_size_t) :: returned
        end function
        function c_opl_type_name(type) result(returned) bind(c, name="opl_type_name")
            import
            integer(c_int), value :: type
            type(c_ptr) :: returned
        end function
        function c_opl_view_dense(data, type, rank, extents) result(returned) bind(c, name="opl_view_dense")
            import
            type(c_ptr), value :: data
            integer(c_int), value :: type
            integer(c_int), value :: rank
            integer(c_size_t), intent(in) :: extents(*)
            type(opl_view) :: returned
        end function
        function c_opl_source_from_view(view, name, source) result(returned) bind(c, name="opl_source_from_view")
            import
            type(opl_view), intent(in), target :: view
            character(kind=c_char), intent(in) :: name(*)
            type(opl_source), intent(inout) :: source
            integer(c_int) :: returned
        end function
        function c_opl_source_from_reader(shape, read, context, name, source) result(returned) bind(c, &
                name="opl_source_from_reader")
            import
            type(opl_view), intent(in), target :: shape
            type(c_funptr), value :: read
            type(c_ptr), value :: context
            character(kind=c_char), intent(in) :: name(*)
            type(opl_source), intent(inout) :: source
            integer(c_int) :: returned
        end function
        function c_opl_source_shape(source) result(returned) bind(c, name="opl_source_shape")
            import
            type(c_ptr), value :: source
            type(opl_view) :: returned
        end function
        function c_opl_source_read(source, start, count, part) result(returned) bind(c, name="opl_source_read")
            import
            type(c_ptr), value :: source
            integer(c_size_t), intent(in) :: start(*)
            integer(c_size_t), intent(in) :: count(*)
            type(opl_view), intent(inout), target :: part
            integer(c_int) :: returned
        end function
        function c_opl_source_labels(source, json) result(returned) bind(c, name="opl_source_labels")
            import
            type(c_ptr), value :: source
            type(c_ptr), intent(inout) :: json
            integer(c_int) :: returned
        end function
        function c_opl_source_set_labels(source, json) result(returned) bind(c, name="opl_source_set_labels")
            import
            type(c_ptr), value :: source
            character(kind=c_char), intent(in) :: json(*)
            integer(c_int) :: returned
        end function
        subroutine c_opl_source_free(source) bind(c, name="opl_source_free")
            import
            type(c_ptr), value :: source
        end subroutine
        function c_opl_option_list(json) result(returned) bind(c, name="opl_option_list")
            import
            type(c_ptr), intent(inout) :: json
            integer(c_int) :: returned
        end function
        function c_opl_bound(request, inputs, outputs, options, json) result(returned) bind(c, name="opl_bound")
            import
            type(opl_bound_request), intent(in), target :: request
            type(c_ptr), value :: inputs
            type(c_ptr), value :: outputs
            type(opl_options), intent(in), target, optional :: options
            type(c_ptr), intent(inout) :: json
            integer(c_int) :: returned
        end function
        function c_opl_model_save(model, path) result(returned) bind(c, name="opl_model_save")
            import
            type(c_ptr), value :: model
            character(kind=c_char), intent(in) :: path(*)
            integer(c_int) :: returned
        end function
        function c_opl_model_load(path, model) result(returned) bind(c, name="opl_model_load")
            import
            character(kind=c_char), intent(in) :: path(*)
            type(opl_model), intent(inout) :: model
            integer(c_int) :: returned
        end function
        function c_opl_model_from_multiplier(multiplier, bias, options, model) result(returned) bind(c, &
                name="opl_model_from_multiplier")
            import
            type(opl_view), intent(in), target :: multiplier
            type(opl_view), intent(in), target, optional :: bias
            type(opl_options), intent(in), target, optional :: options
            type(opl_model), intent(inout) :: model
            integer(c_int) :: returned
        end function
        function c_opl_model_describe(model, json) result(returned) bind(c, name="opl_model_describe")
            import
            type(c_ptr), value :: model
            type(c_ptr), intent(inout) :: json
            integer(c_int) :: returned
        end function
        function c_opl_model_array(model, name, array) result(returned) bind(c, name="opl_model_array")
            import
            type(c_ptr), value :: model
            character(kind=c_char), intent(in) :: name(*)
            type(opl_view), intent(inout), target :: array
            integer(c_int) :: returned
        end function
        subroutine c_opl_model_free(model) bind(c, name="opl_model_free")
            import
            type(c_ptr), value :: model
        end subroutine
        function c_opl_calibrate(model, inputs, outputs, options, calibrated) result(returned) bind(c, &
                name="opl_calibrate")
            import
            type(c_ptr), value :: model
            type(opl_view), intent(in), target :: inputs
            type(opl_view), intent(in), target, optional :: outputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_model), intent(inout) :: calibrated
            integer(c_int) :: returned
        end function
        function c_opl_calibrate_sources(model, inputs, outputs, options, calibrated) result(returned) bind(c, &
                name="opl_calibrate_sources")
            import
            type(c_ptr), value :: model
            type(c_ptr), value :: inputs
            type(c_ptr), value :: outputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_model), intent(inout) :: calibrated
            integer(c_int) :: returned
        end function
        function c_opl_check(model, inputs, outputs, options, result) result(returned) bind(c, name="opl_check")
            import
            type(c_ptr), value :: model
            type(opl_view), intent(in), target :: inputs
            type(opl_view), intent(in), target, optional :: outputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_check_result), intent(inout), target :: result
            integer(c_int) :: returned
        end function
        function c_opl_check_sources(model, inputs, outputs, options, result) result(returned) bind(c, &
                name="opl_check_sources")
            import
            type(c_ptr), value :: model
            type(c_ptr), value :: inputs
            type(c_ptr), value :: outputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_check_result), intent(inout), target :: result
            integer(c_int) :: returned
        end function
        function c_opl_diagnose(inputs, outputs, options, diagnosis) result(returned) bind(c, name="opl_diagnose")
            import
            type(opl_view), intent(in), target :: inputs
            type(opl_view), intent(in), target, optional :: outputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_diagnosis), intent(inout) :: diagnosis
            integer(c_int) :: returned
        end function
        function c_opl_diagnose_sources(inputs, outputs, options, diagnosis) result(returned) bind(c, &
                name="opl_diagnose_sources")
            import
            type(c_ptr), value :: inputs
            type(c_ptr), value :: outputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_diagnosis), intent(inout) :: diagnosis
            integer(c_int) :: returned
        end function
        function c_opl_diagnosis_term(diagnosis, name, value, standard_error) result(returned) bind(c, &
                name="opl_diagnosis_term")
            import
            type(c_ptr), value :: diagnosis
            character(kind=c_char), intent(in) :: name(*)
            real(c_double), intent(inout) :: value
            real(c_double), intent(inout), optional :: standard_error
            integer(c_int) :: returned
        end function
        function c_opl_diagnosis_describe(diagnosis, json) result(returned) bind(c, name="opl_diagnosis_describe")
            import
            type(c_ptr), value :: diagnosis
            type(c_ptr), intent(inout) :: json
            integer(c_int) :: returned
        end function
        function c_opl_diagnosis_array(diagnosis, name, array) result(returned) bind(c, name="opl_diagnosis_array")
            import
            type(c_ptr), value :: diagnosis
            character(kind=c_char), intent(in) :: name(*)
            type(opl_view), intent(inout), target :: array
            integer(c_int) :: returned
        end function
        subroutine c_opl_diagnosis_free(diagnosis) bind(c, name="opl_diagnosis_free")
            import
            type(c_ptr), value :: diagnosis
        end subroutine
        function c_opl_evaluation_create(model, inputs, outputs, request, options, evaluation) result(returned) &
                bind(c, name="opl_evaluation_create")
            import
            type(c_ptr), value :: model
            type(c_ptr), value :: inputs
            type(c_ptr), value :: outputs
            type(opl_evaluation_request), intent(in), target, optional :: request
            type(opl_options), intent(in), target, optional :: options
            type(opl_evaluation), intent(inout) :: evaluation
            integer(c_int) :: returned
        end function
        function c_opl_evaluation_describe(evaluation, json) result(returned) bind(c, name="opl_evaluation_describe")
            import
            type(c_ptr), value :: evaluation
            type(c_ptr), intent(inout) :: json
            integer(c_int) :: returned
        end function
        function c_opl_evaluation_array(evaluation, name, array) result(returned) bind(c, name="opl_evaluation_array")
            import
            type(c_ptr), value :: evaluation
            character(kind=c_char), intent(in) :: name(*)
            type(opl_view), intent(inout), target :: array
            integer(c_int) :: returned
        end function
        function c_opl_evaluation_column_name(evaluation, index) result(returned) bind(c, &
                name="opl_evaluation_column_name")
            import
            type(c_ptr), value :: evaluation
            integer(c_size_t), value :: index
            type(c_ptr) :: returned
        end function
        function c_opl_evaluation_write(evaluation, path, options) result(returned) bind(c, name="opl_evaluation_write")
            import
            type(c_ptr), value :: evaluation
            character(kind=c_char), intent(in) :: path(*)
            type(opl_options), intent(in), target, optional :: options
            integer(c_int) :: returned
        end function
        subroutine c_opl_evaluation_free(evaluation) bind(c, name="opl_evaluation_free")
            import
            type(c_ptr), value :: evaluation
        end subroutine
        function c_opl_experiment_list(json) result(returned) bind(c, name="opl_experiment_list")
            import
            type(c_ptr), intent(inout) :: json
            integer(c_int) :: returned
        end function
        function c_opl_experiment(name, quick, options, json) result(returned) bind(c, name="opl_experiment")
            import
            character(kind=c_char), intent(in) :: name(*)
            integer(c_int), value :: quick
            type(opl_options), intent(in), target, optional :: options
            type(c_ptr), intent(inout) :: json
            integer(c_int) :: returned
        end function
        function c_opl_model_figure(model, figure) result(returned) bind(c, name="opl_model_figure")
            import
            type(c_ptr), value :: model
            type(opl_figure), intent(inout) :: figure
            integer(c_int) :: returned
        end function
        function c_opl_diagnosis_figure(diagnosis, figure) result(returned) bind(c, name="opl_diagnosis_figure")
            import
            type(c_ptr), value :: diagnosis
            type(opl_figure), intent(inout) :: figure
            integer(c_int) :: returned
        end function
        function c_opl_mesh_create(model, count, positions, mesh) result(returned) bind(c, name="opl_mesh_create")
            import
            type(c_ptr), value :: model
            integer(c_size_t), value :: count
            type(opl_source), intent(in) :: positions(*)
            type(opl_mesh), intent(inout) :: mesh
            integer(c_int) :: returned
        end function
        subroutine c_opl_mesh_free(mesh) bind(c, name="opl_mesh_free")
            import
            type(c_ptr), value :: mesh
        end subroutine
        function c_opl_evaluation_figure(evaluation, mesh, figure) result(returned) bind(c, &
                name="opl_evaluation_figure")
            import
            type(c_ptr), value :: evaluation
            type(c_ptr), value :: mesh
            type(opl_figure), intent(inout) :: figure
            integer(c_int) :: returned
        end function
        function c_opl_experiment_figure(json, name, figure) result(returned) bind(c, name="opl_experiment_figure")
            import
            character(kind=c_char), intent(in) :: json(*)
            character(kind=c_char), intent(in) :: name(*)
            type(opl_figure), intent(inout) :: figure
            integer(c_int) :: returned
        end function
        function c_opl_experiment_write_csv(json, name, path) result(returned) bind(c, name="opl_experiment_write_csv")
            import
            character(kind=c_char), intent(in) :: json(*)
            character(kind=c_char), intent(in) :: name(*)
            character(kind=c_char), intent(in) :: path(*)
            integer(c_int) :: returned
        end function
        function c_opl_figure_add_subject(figure, subject) result(returned) bind(c, name="opl_figure_add_subject")
            import
            type(c_ptr), value :: figure
            character(kind=c_char), intent(in) :: subject(*)
            integer(c_int) :: returned
        end function
        function c_opl_figure_describe(figure, json) result(returned) bind(c, name="opl_figure_describe")
            import
            type(c_ptr), value :: figure
            type(c_ptr), intent(inout) :: json
            integer(c_int) :: returned
        end function
        function c_opl_figure_write(figure, path) result(returned) bind(c, name="opl_figure_write")
            import
            type(c_ptr), value :: figure
            character(kind=c_char), intent(in) :: path(*)
            integer(c_int) :: returned
        end function
        subroutine c_opl_figure_free(figure) bind(c, name="opl_figure_free")
            import
            type(c_ptr), value :: figure
        end subroutine
        function c_opl_source_open(name, layout, source) result(returned) bind(c, name="opl_source_open")
            import
            character(kind=c_char), intent(in) :: name(*)
            character(kind=c_char), intent(in), optional :: layout(*)
            type(opl_source), intent(inout) :: source
            integer(c_int) :: returned
        end function
        function c_opl_source_uses_file(source, path) result(returned) bind(c, name="opl_source_uses_file")
            import
            type(c_ptr), value :: source
            character(kind=c_char), intent(in) :: path(*)
            integer(c_int) :: returned
        end function
        function c_opl_source_copy(source, options, array) result(returned) bind(c, name="opl_source_copy")
            import
            type(c_ptr), value :: source
            type(opl_options), intent(in), target, optional :: options
            type(opl_view), intent(in), target :: array
            integer(c_int) :: returned
        end function
        function c_opl_file_describe(path, json) result(returned) bind(c, name="opl_file_describe")
            import
            character(kind=c_char), intent(in) :: path(*)
            type(c_ptr), intent(inout) :: json
            integer(c_int) :: returned
        end function
        function c_opl_file_write(path, count, names, sources, options) result(returned) bind(c, name="opl_file_write")
            import
            character(kind=c_char), intent(in) :: path(*)
            integer(c_size_t), value :: count
            type(c_ptr), intent(in) :: names(*)
            type(opl_source), intent(in) :: sources(*)
            type(opl_options), intent(in), target, optional :: options
            integer(c_int) :: returned
        end function
        function c_opl_file_check_extension(path) result(returned) bind(c, name="opl_file_check_extension")
            import
            character(kind=c_char), intent(in) :: path(*)
            integer(c_int) :: returned
        end function
        function c_opl_file_replace(path, bytes, size) result(returned) bind(c, name="opl_file_replace")
            import
            character(kind=c_char), intent(in) :: path(*)
            type(c_ptr), value :: bytes
            integer(c_size_t), value :: size
            integer(c_int) :: returned
        end function
        function c_opl_fit(inputs, outputs, options, model) result(returned) bind(c, name="opl_fit")
            import
            type(opl_view), intent(in), target :: inputs
            type(opl_view), intent(in), target, optional :: outputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_model), intent(inout) :: model
            integer(c_int) :: returned
        end function
        function c_opl_fit_sources(inputs, outputs, options, model) result(returned) bind(c, name="opl_fit_sources")
            import
            type(c_ptr), value :: inputs
            type(c_ptr), value :: outputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_model), intent(inout) :: model
            integer(c_int) :: returned
        end function
        function c_opl_accumulator_create(options, accumulator) result(returned) bind(c, name="opl_accumulator_create")
            import
            type(opl_options), intent(in), target, optional :: options
            type(opl_accumulator), intent(inout) :: accumulator
            integer(c_int) :: returned
        end function
        function c_opl_accumulator_add(accumulator, inputs, outputs) result(returned) bind(c, &
                name="opl_accumulator_add")
            import
            type(c_ptr), value :: accumulator
            type(opl_view), intent(in), target :: inputs
            type(opl_view), intent(in), target, optional :: outputs
            integer(c_int) :: returned
        end function
        function c_opl_accumulator_add_sources(accumulator, inputs, outputs) result(returned) bind(c, &
                name="opl_accumulator_add_sources")
            import
            type(c_ptr), value :: accumulator
            type(c_ptr), value :: inputs
            type(c_ptr), value :: outputs
            integer(c_int) :: returned
        end function
        function c_opl_accumulator_merge(accumulator, other) result(returned) bind(c, name="opl_accumulator_merge")
            import
            type(c_ptr), value :: accumulator
            type(c_ptr), value :: other
            integer(c_int) :: returned
        end function
        function c_opl_accumulator_solve(accumulator, options, model) result(returned) bind(c, &
                name="opl_accumulator_solve")
            import
            type(c_ptr), value :: accumulator
            type(opl_options), intent(in), target, optional :: options
            type(opl_model), intent(inout) :: model
            integer(c_int) :: returned
        end function
        function c_opl_accumulator_describe(accumulator, json) result(returned) bind(c, name="opl_accumulator_describe")
            import
            type(c_ptr), value :: accumulator
            type(c_ptr), intent(inout) :: json
            integer(c_int) :: returned
        end function
        function c_opl_accumulator_save(accumulator, path) result(returned) bind(c, name="opl_accumulator_save")
            import
            type(c_ptr), value :: accumulator
            character(kind=c_char), intent(in) :: path(*)
            integer(c_int) :: returned
        end function
        function c_opl_accumulator_load(path, options, accumulator) result(returned) bind(c, &
                name="opl_accumulator_load")
            import
            character(kind=c_char), intent(in) :: path(*)
            type(opl_options), intent(in), target, optional :: options
            type(opl_accumulator), intent(inout) :: accumulator
            integer(c_int) :: returned
        end function
        subroutine c_opl_accumulator_free(accumulator) bind(c, name="opl_accumulator_free")
            import
            type(c_ptr), value :: accumulator
        end subroutine
        function c_opl_generate_list(json) result(returned) bind(c, name="opl_generate_list")
            import
            type(c_ptr), intent(inout) :: json
            integer(c_int) :: returned
        end function
        function c_opl_generate(problem, settings, samples, options, inputs, outputs) result(returned) bind(c, &
                name="opl_generate")
            import
            character(kind=c_char), intent(in) :: problem(*)
            character(kind=c_char), intent(in), optional :: settings(*)
            integer(c_size_t), value :: samples
            type(opl_options), intent(in), target, optional :: options
            type(opl_source), intent(inout) :: inputs
            type(opl_source), intent(inout) :: outputs
            integer(c_int) :: returned
        end function
        function c_opl_predict_shape(model, inputs, options, shape) result(returned) bind(c, name="opl_predict_shape")
            import
            type(c_ptr), value :: model
            type(opl_view), intent(in), target :: inputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_view), intent(inout), target :: shape
            integer(c_int) :: returned
        end function
        function c_opl_predict(model, inputs, options, predictions) result(returned) bind(c, name="opl_predict")
            import
            type(c_ptr), value :: model
            type(opl_view), intent(in), target :: inputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_view), intent(in), target :: predictions
            integer(c_int) :: returned
        end function
        function c_opl_predict_source(model, inputs, steps, options, predictions) result(returned) bind(c, &
                name="opl_predict_source")
            import
            type(c_ptr), value :: model
            type(c_ptr), value :: inputs
            integer(c_size_t), value :: steps
            type(opl_options), intent(in), target, optional :: options
            type(opl_source), intent(inout) :: predictions
            integer(c_int) :: returned
        end function
        function c_opl_plan_create(model, inputs, predictions, options, plan) result(returned) bind(c, &
                name="opl_plan_create")
            import
            type(c_ptr), value :: model
            type(opl_view), intent(in), target :: inputs
            type(opl_view), intent(in), target :: predictions
            type(opl_options), intent(in), target, optional :: options
            type(opl_plan), intent(inout) :: plan
            integer(c_int) :: returned
        end function
        function c_opl_plan_predict(plan, inputs, predictions) result(returned) bind(c, name="opl_plan_predict")
            import
            type(c_ptr), value :: plan
            type(opl_view), intent(in), target :: inputs
            type(opl_view), intent(in), target :: predictions
            integer(c_int) :: returned
        end function
        function c_opl_plan_set_parameters(plan, parameters) result(returned) bind(c, name="opl_plan_set_parameters")
            import
            type(c_ptr), value :: plan
            type(opl_view), intent(in), target :: parameters
            integer(c_int) :: returned
        end function
        subroutine c_opl_plan_free(plan) bind(c, name="opl_plan_free")
            import
            type(c_ptr), value :: plan
        end subroutine
        function c_opl_evaluate(model, inputs, outputs, options, errors) result(returned) bind(c, name="opl_evaluate")
            import
            type(c_ptr), value :: model
            type(opl_view), intent(in), target :: inputs
            type(opl_view), intent(in), target, optional :: outputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_errors), intent(inout), target :: errors
            integer(c_int) :: returned
        end function
        function c_opl_evaluate_sources(model, inputs, outputs, options, errors) result(returned) bind(c, &
                name="opl_evaluate_sources")
            import
            type(c_ptr), value :: model
            type(c_ptr), value :: inputs
            type(c_ptr), value :: outputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_errors), intent(inout), target :: errors
            integer(c_int) :: returned
        end function
        function c_opl_evaluate_steps(model, trajectories, steps, options, relative_l2) result(returned) bind(c, &
                name="opl_evaluate_steps")
            import
            type(c_ptr), value :: model
            type(c_ptr), value :: trajectories
            integer(c_size_t), value :: steps
            type(opl_options), intent(in), target, optional :: options
            real(c_double), intent(inout) :: relative_l2(*)
            integer(c_int) :: returned
        end function
        function c_opl_gradient(model, inputs, weights, options, by_inputs, by_parameters) result(returned) bind(c, &
                name="opl_gradient")
            import
            type(c_ptr), value :: model
            type(opl_view), intent(in), target :: inputs
            type(opl_view), intent(in), target :: weights
            type(opl_options), intent(in), target, optional :: options
            type(opl_view), intent(in), target :: by_inputs
            type(opl_view), intent(in), target, optional :: by_parameters
            integer(c_int) :: returned
        end function
        function c_opl_plan_gradient(plan, inputs, weights, by_inputs, by_parameters) result(returned) bind(c, &
                name="opl_plan_gradient")
            import
            type(c_ptr), value :: plan
            type(opl_view), intent(in), target :: inputs
            type(opl_view), intent(in), target :: weights
            type(opl_view), intent(in), target :: by_inputs
            type(opl_view), intent(in), target, optional :: by_parameters
            integer(c_int) :: returned
        end function
        function c_opl_gradient_steps(model, inputs, steps, weights, options, by_inputs, by_parameters) &
                result(returned) bind(c, name="opl_gradient_steps")
            import
            type(c_ptr), value :: model
            type(opl_view), intent(in), target :: inputs
            integer(c_size_t), value :: steps
            type(opl_view), intent(in), target :: weights
            type(opl_options), intent(in), target, optional :: options
            type(opl_view), intent(in), target :: by_inputs
            type(opl_view), intent(in), target, optional :: by_parameters
            integer(c_int) :: returned
        end function
        function c_opl_transform_shape(inputs, options, shape) result(returned) bind(c, name="opl_transform_shape")
            import
            type(opl_view), intent(in), target :: inputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_view), intent(inout), target :: shape
            integer(c_int) :: returned
        end function
        function c_opl_transform(inputs, options, coefficients, bound) result(returned) bind(c, name="opl_transform")
            import
            type(opl_view), intent(in), target :: inputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_view), intent(in), target :: coefficients
            type(opl_view), intent(in), target, optional :: bound
            integer(c_int) :: returned
        end function
        function c_opl_transform_source(inputs, options, coefficients, bound) result(returned) bind(c, &
                name="opl_transform_source")
            import
            type(c_ptr), value :: inputs
            type(opl_options), intent(in), target, optional :: options
            type(opl_source), intent(inout) :: coefficients
            type(opl_source), intent(inout), optional :: bound
            integer(c_int) :: returned
        end function
    end interface

contains

    pure function terminated(string) result(letters)
        character(*), intent(in) :: string
        character(kind=c_char) :: letters(len_trim(string) + 1)
        letters = transfer(trim(string) // c_null_char, letters)
    end function

    ! A subroutine, because gfortran keeps the length of a function's string in a variable that all threads share.
    subroutine read_text(address, string)
        type(c_ptr), intent(in) :: address
        character(:), allocatable, intent(out) :: string
        character(kind=c_char), pointer :: letters(:)
        if (.not. c_associated(address)) then
            string = ""
            return
        end if
        call c_f_pointer(address, letters, [c_strlen(address)])
        allocate(character(size(letters)) :: string)
        if (size(letters) > 0) string(:) = transfer(letters, string)
    end subroutine

    function string_at(address) result(string)
        type(c_ptr), intent(in) :: address
        character(:), allocatable :: string
        call read_text(address, string)
    end function

    function string_of_text(text) result(string)
        type(opl_text), intent(in) :: text
        character(:), allocatable :: string
        call read_text(text%address, string)
    end function

    function string_of_letters(letters) result(string)
        character(kind=c_char), intent(in) :: letters(:)
        character(:), allocatable :: string
        string = transfer([letters, c_null_char], repeat(" ", size(letters) + 1))
        string = string(:index(string, c_null_char) - 1)
    end function

    ! Options are copied freely and outlive the strings that they were given, so each distinct string is kept to the end
    ! of the program. A blank one is NULL, which asks for the default.
    function text_of_string(string) result(text)
        character(*), intent(in) :: string
        type(opl_text) :: text
        type(kept_text), pointer :: kept
        if (string == "") return
        kept => kept_texts
        do while (associated(kept))
            if (size(kept%letters) == len_trim(string) + 1) then
                if (all(kept%letters == terminated(string))) exit
            end if
            kept => kept%next
        end do
        if (.not. associated(kept)) then
            allocate(kept)
            allocate(kept%letters, source=terminated(string))
            kept%next => kept_texts
            kept_texts => kept
        end if
        text%address = c_loc(kept%letters)
    end function

    subroutine assign_text(text, string)
        type(opl_text), intent(out) :: text
        character(*), intent(in) :: string
        text = text_of_string(string)
    end subroutine

    subroutine list_texts(strings, letters, addresses)
        character(*), intent(in) :: strings(:)
        character(kind=c_char), intent(out), target :: letters(:, :)
        type(c_ptr), intent(out) :: addresses(:)
        integer(c_int) :: i
        do i = 1, size(strings, kind=c_int)
            letters(:len_trim(strings(i)) + 1, i) = terminated(strings(i))
            addresses(i) = c_loc(letters(1, i))
        end do
    end subroutine

    ! As Fortran's own statements do: a fault stops the program, unless the caller asked for `stat`.
    subroutine report(caller, fault, stat, errmsg)
        character(*), intent(in) :: caller, fault
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        character(:), allocatable :: message
        if (present(stat)) stat = merge(OPL_OK, OPL_ERROR_ARGUMENT, fault == "")
        if (fault == "") return
        message = caller // ": " // trim(fault)
        if (.not. present(stat)) error stop message
        if (present(errmsg)) errmsg = message
    end subroutine

    ! `places` are the addresses of the first element, and of its neighbour along each dimension. Given cells%density or
    ! z%im, gfortran passes the address of the whole cells, and the only sign is that a pointer to the argument is then
    ! not associated with it.
    subroutine locate(view, is_associated, places)
        type(opl_view), intent(inout) :: view
        logical, intent(in) :: is_associated
        type(c_ptr), intent(in) :: places(0:)
        integer(c_int) :: a
        view%data = places(0)
        do a = 1, view%rank
            view%strides(a) = transfer(places(a), 0_c_intptr_t) - transfer(places(0), 0_c_intptr_t)
        end do
        if (.not. is_associated) view%rank = MISPLACED_ARRAY
    end subroutine

    ! Puts the axes of a view, which `axes` names, in the order of `layout`. Repeated letters keep their order.
    subroutine arrange(view, axes, layout, stat, errmsg)
        type(opl_view), intent(inout) :: view
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: given
        character(len(axes)) :: unplaced
        character(:), allocatable :: fault
        integer :: a, from
        given = view
        view = opl_view(data=given%data, type=given%type, rank=len(layout, c_int))
        unplaced = axes
        fault = ""
        if (given%rank == NO_ARRAY) then
            fault = "the array is not allocated"
        else if (given%rank == MISPLACED_ARRAY) then
            fault = "the compiler passed the whole of each element for a part of it; give a pointer to that part"
        else if (len(axes) /= given%rank) then
            fault = "the array has rank " // achar(iachar("0") + given%rank) // ", but the axes are '" // axes // &
                "'; give a letter for each dimension"
        else if (len(layout) > OPL_MAX_RANK) then
            fault = "the layout '" // layout // "' has too many axes"
        else
            do a = 1, len(layout)
                from = index(unplaced, layout(a:a))
                view%extents(a) = 1
                if (from > 0) then
                    view%extents(a) = given%extents(from)
                    view%strides(a) = given%strides(from)
                    unplaced(from:from) = " "
                else if (verify(layout(a:a), "nsc") > 0) then
                    fault = "the axes '" // axes // "' lack the " // layout(a:a) // " of the layout '" // layout // "'"
                end if
            end do
            if (unplaced /= "") fault = "the layout '" // layout // "' has no place for all the axes '" // axes // "'"
        end if
        if (fault /= "") view = opl_view(rank=NO_ARRAY)
        call report("opl_view_of", fault, stat, errmsg)
    end subroutine

    ! Copies the values of one view, such as one that the library returned, to another with the same extents. Both are
    ! float32 or float64, or both complex128, and they do not overlap.
    subroutine opl_copy(from, to, stat, errmsg)
        type(opl_view), intent(in), target :: from, to
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        character(400) :: fault
        character(*), parameter :: extents = '(*(i0, :, ", "))'
        character(180) :: from_extents, to_extents
        integer(c_int) :: types(2)
        fault = ""
        types = [from%type, to%type]
        if (min(from%rank, to%rank) < 0 .or. max(from%rank, to%rank) > OPL_MAX_RANK) then
            fault = "a view is not valid"
        else if (.not. (all(types == OPL_FLOAT32 .or. types == OPL_FLOAT64) .or. all(types == OPL_COMPLEX128))) then
            fault = "the views must both be float32 or float64, or both complex128"
        else if (from%rank /= to%rank .or. any(from%extents(:from%rank) /= to%extents(:from%rank))) then
            write(from_extents, extents) from%extents(:from%rank)
            write(to_extents, extents) to%extents(:to%rank)
            fault = "the extents (" // trim(from_extents) // ") and (" // trim(to_extents) // ") differ"
        else if (all(from%extents(:from%rank) > 0)) then
            if (c_associated(from%data) .and. c_associated(to%data)) then
                call copy_axes(from, to, 1_c_int, transfer(from%data, 0_c_intptr_t), transfer(to%data, 0_c_intptr_t))
            else
                fault = "a view has no data"
            end if
        end if
        call report("opl_copy", fault, stat, errmsg)
    end subroutine

    recursive subroutine copy_axes(from, to, axis, from_address, to_address)
        type(opl_view), intent(in), target :: from, to
        integer(c_int), intent(in) :: axis
        integer(c_intptr_t), intent(in) :: from_address, to_address
        integer(c_size_t) :: i
        if (axis > from%rank) then
            call copy_value(from%type, transfer(from_address, c_null_ptr), to%type, transfer(to_address, c_null_ptr))
            return
        end if
        do i = 0, from%extents(axis) - 1
            call copy_axes(from, to, axis + 1_c_int, from_address + i * from%strides(axis), &
                to_address + i * to%strides(axis))
        end do
    end subroutine

    subroutine copy_value(from_type, from, to_type, to)
        integer(c_int), intent(in) :: from_type, to_type
        type(c_ptr), value :: from, to
        real(c_float), pointer :: single
        real(c_double), pointer :: double
        complex(c_double_complex), pointer :: from_pair, to_pair
        real(c_double) :: number
        if (from_type == OPL_COMPLEX128) then
            call c_f_pointer(from, from_pair)
            call c_f_pointer(to, to_pair)
            to_pair = from_pair
            return
        end if
        if (from_type == OPL_FLOAT32) then
            call c_f_pointer(from, single)
            number = single
        else
            call c_f_pointer(from, double)
            number = double
        end if
        if (to_type == OPL_FLOAT32) then
            call c_f_pointer(to, single)
            single = real(number, c_float)
        else
            call c_f_pointer(to, double)
            double = number
        end if
    end subroutine

    ! The layout in which a model takes its inputs, unless options say otherwise. Blank if there is no model.
    function opl_input_layout(model) result(layout)
        type(opl_model), intent(in) :: model
        character(:), allocatable :: layout, json
        if (opl_model_describe(model, json) /= OPL_OK) json = ""
        call keep_member(json, "input")
        layout = json
        call keep_member(layout, "trajectories")
        if (layout == "") layout = json
        call keep_member(layout, "layout")
    end function

    ! The layout of its predictions for such inputs.
    function opl_output_layout(model) result(layout)
        type(opl_model), intent(in) :: model
        character(:), allocatable :: layout, json
        integer :: step
        if (opl_model_describe(model, json) /= OPL_OK) json = ""
        layout = json
        call keep_member(layout, "input")
        call keep_member(layout, "trajectories")
        call keep_member(layout, "layout")
        step = index(layout, "s")
        if (step > 0) then
            layout = layout(:step - 1) // layout(step + 1:)
        else
            layout = json
            call keep_member(layout, "output")
            call keep_member(layout, "layout")
        end if
    end function

    ! Replaces a compact JSON object by one of its members, without any quotes; by nothing if it has none with that key.
    subroutine keep_member(json, key)
        character(:), allocatable, intent(inout) :: json
        character(*), intent(in) :: key
        integer :: i, depth, first
        logical :: quoted, escaped
        depth = 0
        first = 0
        quoted = .false.
        escaped = .false.
        do i = 1, len(json)
            if (quoted) then
                quoted = escaped .or. json(i:i) /= '"'
                escaped = .not. escaped .and. json(i:i) == achar(92)
            else if (json(i:i) == '"') then
                quoted = .true.
                if (depth == 1 .and. index(json(i:), '"' // key // '":') == 1) first = i + len(key) + 3
            else if (first > 0 .and. depth == 1 .and. scan(json(i:i), ",}") > 0) then
                json = json(first:i - 1)
                if (json(1:1) == '"') json = json(2:len(json) - 1)
                return
            else
                depth = depth + scan(json(i:i), "{[") - scan(json(i:i), "}]")
            end if
        end do
        json = ""
    end subroutine

    function opl_last_error() result(returned)
        character(:), allocatable :: returned
        call read_text(c_opl_last_error(), returned)
    end function

    function opl_version() result(returned)
        character(:), allocatable :: returned
        call read_text(c_opl_version(), returned)
    end function

    subroutine opl_text_free(text)
        type(c_ptr), intent(in) :: text
        call c_opl_text_free(text)
    end subroutine

    function opl_type_size(type) result(returned)
        integer(c_int), intent(in) :: type
        integer(c_size_t) :: returned
        returned = c_opl_type_size(type)
    end function

    function opl_type_name(type) result(returned)
        integer(c_int), intent(in) :: type
        character(:), allocatable :: returned
        call read_text(c_opl_type_name(type), returned)
    end function

    function opl_view_dense(data, type, rank, extents) result(returned)
        type(c_ptr), intent(in) :: data
        integer(c_int), intent(in) :: type
        integer(c_int), intent(in) :: rank
        integer(c_size_t), intent(in) :: extents(*)
        type(opl_view) :: returned
        returned = c_opl_view_dense(data, type, rank, extents)
    end function

    function opl_source_from_view(view, name, source) result(returned)
        type(opl_view), intent(in), target :: view
        character(*), intent(in) :: name
        type(opl_source), intent(inout) :: source
        integer(c_int) :: returned
        returned = c_opl_source_from_view(view, trim(name) // c_null_char, source)
    end function

    function opl_source_from_reader(shape, read, context, name, source) result(returned)
        type(opl_view), intent(in), target :: shape
        procedure(opl_reader) :: read
        type(c_ptr), intent(in) :: context
        character(*), intent(in) :: name
        type(opl_source), intent(inout) :: source
        integer(c_int) :: returned
        returned = c_opl_source_from_reader(shape, c_funloc(read), context, trim(name) // c_null_char, source)
    end function

    function opl_source_shape(source) result(returned)
        type(opl_source), intent(in) :: source
        type(opl_view) :: returned
        returned = c_opl_source_shape(source%address)
    end function

    function opl_source_read(source, start, count, part) result(returned)
        type(opl_source), intent(in) :: source
        integer(c_size_t), intent(in) :: start(*)
        integer(c_size_t), intent(in) :: count(*)
        type(opl_view), intent(inout), target :: part
        integer(c_int) :: returned
        returned = c_opl_source_read(source%address, start, count, part)
    end function

    function opl_source_labels(source, json) result(returned)
        type(opl_source), intent(in) :: source
        character(:), allocatable, intent(out) :: json
        integer(c_int) :: returned
        type(c_ptr) :: c_json
        c_json = c_null_ptr
        returned = c_opl_source_labels(source%address, c_json)
        call read_text(c_json, json)
        call c_opl_text_free(c_json)
    end function

    function opl_source_set_labels(source, json) result(returned)
        type(opl_source), intent(in) :: source
        character(*), intent(in) :: json
        integer(c_int) :: returned
        returned = c_opl_source_set_labels(source%address, trim(json) // c_null_char)
    end function

    subroutine opl_source_free(source)
        type(opl_source), intent(inout) :: source
        call c_opl_source_free(source%address)
        source%address = c_null_ptr
    end subroutine

    function opl_option_list(json) result(returned)
        character(:), allocatable, intent(out) :: json
        integer(c_int) :: returned
        type(c_ptr) :: c_json
        c_json = c_null_ptr
        returned = c_opl_option_list(c_json)
        call read_text(c_json, json)
        call c_opl_text_free(c_json)
    end function

    function opl_bound(request, inputs, outputs, options, json) result(returned)
        type(opl_bound_request), intent(in), target :: request
        type(opl_source), intent(in), optional :: inputs
        type(opl_source), intent(in), optional :: outputs
        type(opl_options), intent(in), target, optional :: options
        character(:), allocatable, intent(out) :: json
        integer(c_int) :: returned
        type(c_ptr) :: c_inputs
        type(c_ptr) :: c_outputs
        type(c_ptr) :: c_json
        c_inputs = c_null_ptr
        if (present(inputs)) c_inputs = inputs%address
        c_outputs = c_null_ptr
        if (present(outputs)) c_outputs = outputs%address
        c_json = c_null_ptr
        returned = c_opl_bound(request, c_inputs, c_outputs, options, c_json)
        call read_text(c_json, json)
        call c_opl_text_free(c_json)
    end function

    function opl_model_save(model, path) result(returned)
        type(opl_model), intent(in) :: model
        character(*), intent(in) :: path
        integer(c_int) :: returned
        returned = c_opl_model_save(model%address, trim(path) // c_null_char)
    end function

    function opl_model_load(path, model) result(returned)
        character(*), intent(in) :: path
        type(opl_model), intent(inout) :: model
        integer(c_int) :: returned
        returned = c_opl_model_load(trim(path) // c_null_char, model)
    end function

    function opl_model_from_multiplier(multiplier, bias, options, model) result(returned)
        type(opl_view), intent(in), target :: multiplier
        type(opl_view), intent(in), target, optional :: bias
        type(opl_options), intent(in), target, optional :: options
        type(opl_model), intent(inout) :: model
        integer(c_int) :: returned
        returned = c_opl_model_from_multiplier(multiplier, bias, options, model)
    end function

    function opl_model_describe(model, json) result(returned)
        type(opl_model), intent(in) :: model
        character(:), allocatable, intent(out) :: json
        integer(c_int) :: returned
        type(c_ptr) :: c_json
        c_json = c_null_ptr
        returned = c_opl_model_describe(model%address, c_json)
        call read_text(c_json, json)
        call c_opl_text_free(c_json)
    end function

    function opl_model_array(model, name, array) result(returned)
        type(opl_model), intent(in) :: model
        character(*), intent(in) :: name
        type(opl_view), intent(inout), target :: array
        integer(c_int) :: returned
        returned = c_opl_model_array(model%address, trim(name) // c_null_char, array)
    end function

    subroutine opl_model_free(model)
        type(opl_model), intent(inout) :: model
        call c_opl_model_free(model%address)
        model%address = c_null_ptr
    end subroutine

    function opl_calibrate(model, inputs, outputs, options, calibrated) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_view), intent(in), target :: inputs
        type(opl_view), intent(in), target, optional :: outputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_model), intent(inout) :: calibrated
        integer(c_int) :: returned
        returned = c_opl_calibrate(model%address, inputs, outputs, options, calibrated)
    end function

    function opl_calibrate_sources(model, inputs, outputs, options, calibrated) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_source), intent(in) :: inputs
        type(opl_source), intent(in), optional :: outputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_model), intent(inout) :: calibrated
        integer(c_int) :: returned
        type(c_ptr) :: c_outputs
        c_outputs = c_null_ptr
        if (present(outputs)) c_outputs = outputs%address
        returned = c_opl_calibrate_sources(model%address, inputs%address, c_outputs, options, calibrated)
    end function

    function opl_check(model, inputs, outputs, options, result) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_view), intent(in), target :: inputs
        type(opl_view), intent(in), target, optional :: outputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_check_result), intent(inout), target :: result
        integer(c_int) :: returned
        returned = c_opl_check(model%address, inputs, outputs, options, result)
    end function

    function opl_check_sources(model, inputs, outputs, options, result) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_source), intent(in) :: inputs
        type(opl_source), intent(in), optional :: outputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_check_result), intent(inout), target :: result
        integer(c_int) :: returned
        type(c_ptr) :: c_outputs
        c_outputs = c_null_ptr
        if (present(outputs)) c_outputs = outputs%address
        returned = c_opl_check_sources(model%address, inputs%address, c_outputs, options, result)
    end function

    function opl_diagnose(inputs, outputs, options, diagnosis) result(returned)
        type(opl_view), intent(in), target :: inputs
        type(opl_view), intent(in), target, optional :: outputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_diagnosis), intent(inout) :: diagnosis
        integer(c_int) :: returned
        returned = c_opl_diagnose(inputs, outputs, options, diagnosis)
    end function

    function opl_diagnose_sources(inputs, outputs, options, diagnosis) result(returned)
        type(opl_source), intent(in) :: inputs
        type(opl_source), intent(in), optional :: outputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_diagnosis), intent(inout) :: diagnosis
        integer(c_int) :: returned
        type(c_ptr) :: c_outputs
        c_outputs = c_null_ptr
        if (present(outputs)) c_outputs = outputs%address
        returned = c_opl_diagnose_sources(inputs%address, c_outputs, options, diagnosis)
    end function

    function opl_diagnosis_term(diagnosis, name, value, standard_error) result(returned)
        type(opl_diagnosis), intent(in) :: diagnosis
        character(*), intent(in) :: name
        real(c_double), intent(inout) :: value
        real(c_double), intent(inout), optional :: standard_error
        integer(c_int) :: returned
        returned = c_opl_diagnosis_term(diagnosis%address, trim(name) // c_null_char, value, standard_error)
    end function

    function opl_diagnosis_describe(diagnosis, json) result(returned)
        type(opl_diagnosis), intent(in) :: diagnosis
        character(:), allocatable, intent(out) :: json
        integer(c_int) :: returned
        type(c_ptr) :: c_json
        c_json = c_null_ptr
        returned = c_opl_diagnosis_describe(diagnosis%address, c_json)
        call read_text(c_json, json)
        call c_opl_text_free(c_json)
    end function

    function opl_diagnosis_array(diagnosis, name, array) result(returned)
        type(opl_diagnosis), intent(in) :: diagnosis
        character(*), intent(in) :: name
        type(opl_view), intent(inout), target :: array
        integer(c_int) :: returned
        returned = c_opl_diagnosis_array(diagnosis%address, trim(name) // c_null_char, array)
    end function

    subroutine opl_diagnosis_free(diagnosis)
        type(opl_diagnosis), intent(inout) :: diagnosis
        call c_opl_diagnosis_free(diagnosis%address)
        diagnosis%address = c_null_ptr
    end subroutine

    function opl_evaluation_create(model, inputs, outputs, request, options, evaluation) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_source), intent(in) :: inputs
        type(opl_source), intent(in), optional :: outputs
        type(opl_evaluation_request), intent(in), target, optional :: request
        type(opl_options), intent(in), target, optional :: options
        type(opl_evaluation), intent(inout) :: evaluation
        integer(c_int) :: returned
        type(c_ptr) :: c_outputs
        c_outputs = c_null_ptr
        if (present(outputs)) c_outputs = outputs%address
        returned = c_opl_evaluation_create(model%address, inputs%address, c_outputs, request, options, evaluation)
    end function

    function opl_evaluation_describe(evaluation, json) result(returned)
        type(opl_evaluation), intent(in) :: evaluation
        character(:), allocatable, intent(out) :: json
        integer(c_int) :: returned
        type(c_ptr) :: c_json
        c_json = c_null_ptr
        returned = c_opl_evaluation_describe(evaluation%address, c_json)
        call read_text(c_json, json)
        call c_opl_text_free(c_json)
    end function

    function opl_evaluation_array(evaluation, name, array) result(returned)
        type(opl_evaluation), intent(in) :: evaluation
        character(*), intent(in) :: name
        type(opl_view), intent(inout), target :: array
        integer(c_int) :: returned
        returned = c_opl_evaluation_array(evaluation%address, trim(name) // c_null_char, array)
    end function

    function opl_evaluation_column_name(evaluation, index) result(returned)
        type(opl_evaluation), intent(in) :: evaluation
        integer(c_size_t), intent(in) :: index
        character(:), allocatable :: returned
        call read_text(c_opl_evaluation_column_name(evaluation%address, index), returned)
    end function

    function opl_evaluation_write(evaluation, path, options) result(returned)
        type(opl_evaluation), intent(in) :: evaluation
        character(*), intent(in) :: path
        type(opl_options), intent(in), target, optional :: options
        integer(c_int) :: returned
        returned = c_opl_evaluation_write(evaluation%address, trim(path) // c_null_char, options)
    end function

    subroutine opl_evaluation_free(evaluation)
        type(opl_evaluation), intent(inout) :: evaluation
        call c_opl_evaluation_free(evaluation%address)
        evaluation%address = c_null_ptr
    end subroutine

    function opl_experiment_list(json) result(returned)
        character(:), allocatable, intent(out) :: json
        integer(c_int) :: returned
        type(c_ptr) :: c_json
        c_json = c_null_ptr
        returned = c_opl_experiment_list(c_json)
        call read_text(c_json, json)
        call c_opl_text_free(c_json)
    end function

    function opl_experiment(name, quick, options, json) result(returned)
        character(*), intent(in) :: name
        integer(c_int), intent(in) :: quick
        type(opl_options), intent(in), target, optional :: options
        character(:), allocatable, intent(out) :: json
        integer(c_int) :: returned
        type(c_ptr) :: c_json
        c_json = c_null_ptr
        returned = c_opl_experiment(trim(name) // c_null_char, quick, options, c_json)
        call read_text(c_json, json)
        call c_opl_text_free(c_json)
    end function

    function opl_model_figure(model, figure) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_figure), intent(inout) :: figure
        integer(c_int) :: returned
        returned = c_opl_model_figure(model%address, figure)
    end function

    function opl_diagnosis_figure(diagnosis, figure) result(returned)
        type(opl_diagnosis), intent(in) :: diagnosis
        type(opl_figure), intent(inout) :: figure
        integer(c_int) :: returned
        returned = c_opl_diagnosis_figure(diagnosis%address, figure)
    end function

    function opl_mesh_create(model, count, positions, mesh) result(returned)
        type(opl_model), intent(in) :: model
        integer(c_size_t), intent(in) :: count
        type(opl_source), intent(in) :: positions(*)
        type(opl_mesh), intent(inout) :: mesh
        integer(c_int) :: returned
        returned = c_opl_mesh_create(model%address, count, positions, mesh)
    end function

    subroutine opl_mesh_free(mesh)
        type(opl_mesh), intent(inout) :: mesh
        call c_opl_mesh_free(mesh%address)
        mesh%address = c_null_ptr
    end subroutine

    function opl_evaluation_figure(evaluation, mesh, figure) result(returned)
        type(opl_evaluation), intent(in) :: evaluation
        type(opl_mesh), intent(in), optional :: mesh
        type(opl_figure), intent(inout) :: figure
        integer(c_int) :: returned
        type(c_ptr) :: c_mesh
        c_mesh = c_null_ptr
        if (present(mesh)) c_mesh = mesh%address
        returned = c_opl_evaluation_figure(evaluation%address, c_mesh, figure)
    end function

    function opl_experiment_figure(json, name, figure) result(returned)
        character(*), intent(in) :: json
        character(*), intent(in) :: name
        type(opl_figure), intent(inout) :: figure
        integer(c_int) :: returned
        returned = c_opl_experiment_figure(trim(json) // c_null_char, trim(name) // c_null_char, figure)
    end function

    function opl_experiment_write_csv(json, name, path) result(returned)
        character(*), intent(in) :: json
        character(*), intent(in) :: name
        character(*), intent(in) :: path
        integer(c_int) :: returned
        returned = c_opl_experiment_write_csv(trim(json) // c_null_char, trim(name) // c_null_char, trim(path) // &
                c_null_char)
    end function

    function opl_figure_add_subject(figure, subject) result(returned)
        type(opl_figure), intent(in) :: figure
        character(*), intent(in) :: subject
        integer(c_int) :: returned
        returned = c_opl_figure_add_subject(figure%address, trim(subject) // c_null_char)
    end function

    function opl_figure_describe(figure, json) result(returned)
        type(opl_figure), intent(in) :: figure
        character(:), allocatable, intent(out) :: json
        integer(c_int) :: returned
        type(c_ptr) :: c_json
        c_json = c_null_ptr
        returned = c_opl_figure_describe(figure%address, c_json)
        call read_text(c_json, json)
        call c_opl_text_free(c_json)
    end function

    function opl_figure_write(figure, path) result(returned)
        type(opl_figure), intent(in) :: figure
        character(*), intent(in) :: path
        integer(c_int) :: returned
        returned = c_opl_figure_write(figure%address, trim(path) // c_null_char)
    end function

    subroutine opl_figure_free(figure)
        type(opl_figure), intent(inout) :: figure
        call c_opl_figure_free(figure%address)
        figure%address = c_null_ptr
    end subroutine

    function opl_source_open(name, layout, source) result(returned)
        character(*), intent(in) :: name
        character(*), intent(in), optional :: layout
        type(opl_source), intent(inout) :: source
        integer(c_int) :: returned
        character(kind=c_char), allocatable :: c_layout(:)
        if (present(layout)) allocate(c_layout, source=terminated(layout))
        returned = c_opl_source_open(trim(name) // c_null_char, c_layout, source)
    end function

    function opl_source_uses_file(source, path) result(returned)
        type(opl_source), intent(in) :: source
        character(*), intent(in) :: path
        integer(c_int) :: returned
        returned = c_opl_source_uses_file(source%address, trim(path) // c_null_char)
    end function

    function opl_source_copy(source, options, array) result(returned)
        type(opl_source), intent(in) :: source
        type(opl_options), intent(in), target, optional :: options
        type(opl_view), intent(in), target :: array
        integer(c_int) :: returned
        returned = c_opl_source_copy(source%address, options, array)
    end function

    function opl_file_describe(path, json) result(returned)
        character(*), intent(in) :: path
        character(:), allocatable, intent(out) :: json
        integer(c_int) :: returned
        type(c_ptr) :: c_json
        c_json = c_null_ptr
        returned = c_opl_file_describe(trim(path) // c_null_char, c_json)
        call read_text(c_json, json)
        call c_opl_text_free(c_json)
    end function

    function opl_file_write(path, count, names, sources, options) result(returned)
        character(*), intent(in) :: path
        integer(c_size_t), intent(in) :: count
        character(*), intent(in) :: names(:)
        type(opl_source), intent(in) :: sources(*)
        type(opl_options), intent(in), target, optional :: options
        integer(c_int) :: returned
        character(kind=c_char), target :: c_names_letters(len(names) + 1, size(names))
        type(c_ptr) :: c_names(size(names))
        call list_texts(names, c_names_letters, c_names)
        returned = c_opl_file_write(trim(path) // c_null_char, count, c_names, sources, options)
    end function

    function opl_file_check_extension(path) result(returned)
        character(*), intent(in) :: path
        integer(c_int) :: returned
        returned = c_opl_file_check_extension(trim(path) // c_null_char)
    end function

    function opl_file_replace(path, bytes, size) result(returned)
        character(*), intent(in) :: path
        type(c_ptr), intent(in) :: bytes
        integer(c_size_t), intent(in) :: size
        integer(c_int) :: returned
        returned = c_opl_file_replace(trim(path) // c_null_char, bytes, size)
    end function

    function opl_fit(inputs, outputs, options, model) result(returned)
        type(opl_view), intent(in), target :: inputs
        type(opl_view), intent(in), target, optional :: outputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_model), intent(inout) :: model
        integer(c_int) :: returned
        returned = c_opl_fit(inputs, outputs, options, model)
    end function

    function opl_fit_sources(inputs, outputs, options, model) result(returned)
        type(opl_source), intent(in) :: inputs
        type(opl_source), intent(in), optional :: outputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_model), intent(inout) :: model
        integer(c_int) :: returned
        type(c_ptr) :: c_outputs
        c_outputs = c_null_ptr
        if (present(outputs)) c_outputs = outputs%address
        returned = c_opl_fit_sources(inputs%address, c_outputs, options, model)
    end function

    function opl_accumulator_create(options, accumulator) result(returned)
        type(opl_options), intent(in), target, optional :: options
        type(opl_accumulator), intent(inout) :: accumulator
        integer(c_int) :: returned
        returned = c_opl_accumulator_create(options, accumulator)
    end function

    function opl_accumulator_add(accumulator, inputs, outputs) result(returned)
        type(opl_accumulator), intent(in) :: accumulator
        type(opl_view), intent(in), target :: inputs
        type(opl_view), intent(in), target, optional :: outputs
        integer(c_int) :: returned
        returned = c_opl_accumulator_add(accumulator%address, inputs, outputs)
    end function

    function opl_accumulator_add_sources(accumulator, inputs, outputs) result(returned)
        type(opl_accumulator), intent(in) :: accumulator
        type(opl_source), intent(in) :: inputs
        type(opl_source), intent(in), optional :: outputs
        integer(c_int) :: returned
        type(c_ptr) :: c_outputs
        c_outputs = c_null_ptr
        if (present(outputs)) c_outputs = outputs%address
        returned = c_opl_accumulator_add_sources(accumulator%address, inputs%address, c_outputs)
    end function

    function opl_accumulator_merge(accumulator, other) result(returned)
        type(opl_accumulator), intent(in) :: accumulator
        type(opl_accumulator), intent(in) :: other
        integer(c_int) :: returned
        returned = c_opl_accumulator_merge(accumulator%address, other%address)
    end function

    function opl_accumulator_solve(accumulator, options, model) result(returned)
        type(opl_accumulator), intent(in) :: accumulator
        type(opl_options), intent(in), target, optional :: options
        type(opl_model), intent(inout) :: model
        integer(c_int) :: returned
        returned = c_opl_accumulator_solve(accumulator%address, options, model)
    end function

    function opl_accumulator_describe(accumulator, json) result(returned)
        type(opl_accumulator), intent(in) :: accumulator
        character(:), allocatable, intent(out) :: json
        integer(c_int) :: returned
        type(c_ptr) :: c_json
        c_json = c_null_ptr
        returned = c_opl_accumulator_describe(accumulator%address, c_json)
        call read_text(c_json, json)
        call c_opl_text_free(c_json)
    end function

    function opl_accumulator_save(accumulator, path) result(returned)
        type(opl_accumulator), intent(in) :: accumulator
        character(*), intent(in) :: path
        integer(c_int) :: returned
        returned = c_opl_accumulator_save(accumulator%address, trim(path) // c_null_char)
    end function

    function opl_accumulator_load(path, options, accumulator) result(returned)
        character(*), intent(in) :: path
        type(opl_options), intent(in), target, optional :: options
        type(opl_accumulator), intent(inout) :: accumulator
        integer(c_int) :: returned
        returned = c_opl_accumulator_load(trim(path) // c_null_char, options, accumulator)
    end function

    subroutine opl_accumulator_free(accumulator)
        type(opl_accumulator), intent(inout) :: accumulator
        call c_opl_accumulator_free(accumulator%address)
        accumulator%address = c_null_ptr
    end subroutine

    function opl_generate_list(json) result(returned)
        character(:), allocatable, intent(out) :: json
        integer(c_int) :: returned
        type(c_ptr) :: c_json
        c_json = c_null_ptr
        returned = c_opl_generate_list(c_json)
        call read_text(c_json, json)
        call c_opl_text_free(c_json)
    end function

    function opl_generate(problem, settings, samples, options, inputs, outputs) result(returned)
        character(*), intent(in) :: problem
        character(*), intent(in), optional :: settings
        integer(c_size_t), intent(in) :: samples
        type(opl_options), intent(in), target, optional :: options
        type(opl_source), intent(inout) :: inputs
        type(opl_source), intent(inout) :: outputs
        integer(c_int) :: returned
        character(kind=c_char), allocatable :: c_settings(:)
        if (present(settings)) allocate(c_settings, source=terminated(settings))
        returned = c_opl_generate(trim(problem) // c_null_char, c_settings, samples, options, inputs, outputs)
    end function

    function opl_predict_shape(model, inputs, options, shape) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_view), intent(in), target :: inputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_view), intent(inout), target :: shape
        integer(c_int) :: returned
        returned = c_opl_predict_shape(model%address, inputs, options, shape)
    end function

    function opl_predict(model, inputs, options, predictions) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_view), intent(in), target :: inputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_view), intent(in), target :: predictions
        integer(c_int) :: returned
        returned = c_opl_predict(model%address, inputs, options, predictions)
    end function

    function opl_predict_source(model, inputs, steps, options, predictions) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_source), intent(in) :: inputs
        integer(c_size_t), intent(in) :: steps
        type(opl_options), intent(in), target, optional :: options
        type(opl_source), intent(inout) :: predictions
        integer(c_int) :: returned
        returned = c_opl_predict_source(model%address, inputs%address, steps, options, predictions)
    end function

    function opl_plan_create(model, inputs, predictions, options, plan) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_view), intent(in), target :: inputs
        type(opl_view), intent(in), target :: predictions
        type(opl_options), intent(in), target, optional :: options
        type(opl_plan), intent(inout) :: plan
        integer(c_int) :: returned
        returned = c_opl_plan_create(model%address, inputs, predictions, options, plan)
    end function

    function opl_plan_predict(plan, inputs, predictions) result(returned)
        type(opl_plan), intent(in) :: plan
        type(opl_view), intent(in), target :: inputs
        type(opl_view), intent(in), target :: predictions
        integer(c_int) :: returned
        returned = c_opl_plan_predict(plan%address, inputs, predictions)
    end function

    function opl_plan_set_parameters(plan, parameters) result(returned)
        type(opl_plan), intent(in) :: plan
        type(opl_view), intent(in), target :: parameters
        integer(c_int) :: returned
        returned = c_opl_plan_set_parameters(plan%address, parameters)
    end function

    subroutine opl_plan_free(plan)
        type(opl_plan), intent(inout) :: plan
        call c_opl_plan_free(plan%address)
        plan%address = c_null_ptr
    end subroutine

    function opl_evaluate(model, inputs, outputs, options, errors) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_view), intent(in), target :: inputs
        type(opl_view), intent(in), target, optional :: outputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_errors), intent(inout), target :: errors
        integer(c_int) :: returned
        returned = c_opl_evaluate(model%address, inputs, outputs, options, errors)
    end function

    function opl_evaluate_sources(model, inputs, outputs, options, errors) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_source), intent(in) :: inputs
        type(opl_source), intent(in), optional :: outputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_errors), intent(inout), target :: errors
        integer(c_int) :: returned
        type(c_ptr) :: c_outputs
        c_outputs = c_null_ptr
        if (present(outputs)) c_outputs = outputs%address
        returned = c_opl_evaluate_sources(model%address, inputs%address, c_outputs, options, errors)
    end function

    function opl_evaluate_steps(model, trajectories, steps, options, relative_l2) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_source), intent(in) :: trajectories
        integer(c_size_t), intent(in) :: steps
        type(opl_options), intent(in), target, optional :: options
        real(c_double), intent(inout) :: relative_l2(*)
        integer(c_int) :: returned
        returned = c_opl_evaluate_steps(model%address, trajectories%address, steps, options, relative_l2)
    end function

    function opl_gradient(model, inputs, weights, options, by_inputs, by_parameters) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_view), intent(in), target :: inputs
        type(opl_view), intent(in), target :: weights
        type(opl_options), intent(in), target, optional :: options
        type(opl_view), intent(in), target :: by_inputs
        type(opl_view), intent(in), target, optional :: by_parameters
        integer(c_int) :: returned
        returned = c_opl_gradient(model%address, inputs, weights, options, by_inputs, by_parameters)
    end function

    function opl_plan_gradient(plan, inputs, weights, by_inputs, by_parameters) result(returned)
        type(opl_plan), intent(in) :: plan
        type(opl_view), intent(in), target :: inputs
        type(opl_view), intent(in), target :: weights
        type(opl_view), intent(in), target :: by_inputs
        type(opl_view), intent(in), target, optional :: by_parameters
        integer(c_int) :: returned
        returned = c_opl_plan_gradient(plan%address, inputs, weights, by_inputs, by_parameters)
    end function

    function opl_gradient_steps(model, inputs, steps, weights, options, by_inputs, by_parameters) result(returned)
        type(opl_model), intent(in) :: model
        type(opl_view), intent(in), target :: inputs
        integer(c_size_t), intent(in) :: steps
        type(opl_view), intent(in), target :: weights
        type(opl_options), intent(in), target, optional :: options
        type(opl_view), intent(in), target :: by_inputs
        type(opl_view), intent(in), target, optional :: by_parameters
        integer(c_int) :: returned
        returned = c_opl_gradient_steps(model%address, inputs, steps, weights, options, by_inputs, by_parameters)
    end function

    function opl_transform_shape(inputs, options, shape) result(returned)
        type(opl_view), intent(in), target :: inputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_view), intent(inout), target :: shape
        integer(c_int) :: returned
        returned = c_opl_transform_shape(inputs, options, shape)
    end function

    function opl_transform(inputs, options, coefficients, bound) result(returned)
        type(opl_view), intent(in), target :: inputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_view), intent(in), target :: coefficients
        type(opl_view), intent(in), target, optional :: bound
        integer(c_int) :: returned
        returned = c_opl_transform(inputs, options, coefficients, bound)
    end function

    function opl_transform_source(inputs, options, coefficients, bound) result(returned)
        type(opl_source), intent(in) :: inputs
        type(opl_options), intent(in), target, optional :: options
        type(opl_source), intent(inout) :: coefficients
        type(opl_source), intent(inout), optional :: bound
        integer(c_int) :: returned
        returned = c_opl_transform_source(inputs%address, options, coefficients, bound)
    end function

    function view_of_float64_1(array, axes, layout, stat, errmsg) result(view)
        real(c_double), pointer, intent(in) :: array(:)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_double), pointer :: from_one(:)
        integer(c_size_t) :: second(1)
        view = opl_view(type=OPL_FLOAT64, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:)
            view%rank = 1
            view%extents(:1) = shape(from_one, c_size_t)
            second = min(view%extents(:1), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1)), c_loc(from_one(second(1)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float64_2(array, axes, layout, stat, errmsg) result(view)
        real(c_double), pointer, intent(in) :: array(:, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_double), pointer :: from_one(:, :)
        integer(c_size_t) :: second(2)
        view = opl_view(type=OPL_FLOAT64, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :)
            view%rank = 2
            view%extents(:2) = shape(from_one, c_size_t)
            second = min(view%extents(:2), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1)), c_loc(from_one(second(1), 1)), c_loc(from_one(1, second(2)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float64_3(array, axes, layout, stat, errmsg) result(view)
        real(c_double), pointer, intent(in) :: array(:, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_double), pointer :: from_one(:, :, :)
        integer(c_size_t) :: second(3)
        view = opl_view(type=OPL_FLOAT64, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :)
            view%rank = 3
            view%extents(:3) = shape(from_one, c_size_t)
            second = min(view%extents(:3), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1)), c_loc(from_one(second(1), 1, 1)), c_loc(from_one(1, second(2), 1)), &
                        c_loc(from_one(1, 1, second(3)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float64_4(array, axes, layout, stat, errmsg) result(view)
        real(c_double), pointer, intent(in) :: array(:, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_double), pointer :: from_one(:, :, :, :)
        integer(c_size_t) :: second(4)
        view = opl_view(type=OPL_FLOAT64, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :)
            view%rank = 4
            view%extents(:4) = shape(from_one, c_size_t)
            second = min(view%extents(:4), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1)), c_loc(from_one(1, 1, second(3), 1)), &
                        c_loc(from_one(1, 1, 1, second(4)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float64_5(array, axes, layout, stat, errmsg) result(view)
        real(c_double), pointer, intent(in) :: array(:, :, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_double), pointer :: from_one(:, :, :, :, :)
        integer(c_size_t) :: second(5)
        view = opl_view(type=OPL_FLOAT64, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :, :)
            view%rank = 5
            view%extents(:5) = shape(from_one, c_size_t)
            second = min(view%extents(:5), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1, 1)), c_loc(from_one(1, 1, second(3), 1, 1)), &
                        c_loc(from_one(1, 1, 1, second(4), 1)), c_loc(from_one(1, 1, 1, 1, second(5)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float64_6(array, axes, layout, stat, errmsg) result(view)
        real(c_double), pointer, intent(in) :: array(:, :, :, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_double), pointer :: from_one(:, :, :, :, :, :)
        integer(c_size_t) :: second(6)
        view = opl_view(type=OPL_FLOAT64, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :, :, :)
            view%rank = 6
            view%extents(:6) = shape(from_one, c_size_t)
            second = min(view%extents(:6), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1, 1, 1)), c_loc(from_one(1, 1, second(3), 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, second(4), 1, 1)), c_loc(from_one(1, 1, 1, 1, second(5), 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, second(6)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float64_7(array, axes, layout, stat, errmsg) result(view)
        real(c_double), pointer, intent(in) :: array(:, :, :, :, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_double), pointer :: from_one(:, :, :, :, :, :, :)
        integer(c_size_t) :: second(7)
        view = opl_view(type=OPL_FLOAT64, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :, :, :, :)
            view%rank = 7
            view%extents(:7) = shape(from_one, c_size_t)
            second = min(view%extents(:7), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, second(3), 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, second(4), 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, second(5), 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, second(6), 1)), c_loc(from_one(1, 1, 1, 1, 1, 1, second(7)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float64_8(array, axes, layout, stat, errmsg) result(view)
        real(c_double), pointer, intent(in) :: array(:, :, :, :, :, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_double), pointer :: from_one(:, :, :, :, :, :, :, :)
        integer(c_size_t) :: second(8)
        view = opl_view(type=OPL_FLOAT64, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :, :, :, :, :)
            view%rank = 8
            view%extents(:8) = shape(from_one, c_size_t)
            second = min(view%extents(:8), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1, 1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, second(3), 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, second(4), 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, second(5), 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, second(6), 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, 1, second(7), 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, 1, 1, second(8)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float32_1(array, axes, layout, stat, errmsg) result(view)
        real(c_float), pointer, intent(in) :: array(:)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_float), pointer :: from_one(:)
        integer(c_size_t) :: second(1)
        view = opl_view(type=OPL_FLOAT32, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:)
            view%rank = 1
            view%extents(:1) = shape(from_one, c_size_t)
            second = min(view%extents(:1), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1)), c_loc(from_one(second(1)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float32_2(array, axes, layout, stat, errmsg) result(view)
        real(c_float), pointer, intent(in) :: array(:, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_float), pointer :: from_one(:, :)
        integer(c_size_t) :: second(2)
        view = opl_view(type=OPL_FLOAT32, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :)
            view%rank = 2
            view%extents(:2) = shape(from_one, c_size_t)
            second = min(view%extents(:2), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1)), c_loc(from_one(second(1), 1)), c_loc(from_one(1, second(2)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float32_3(array, axes, layout, stat, errmsg) result(view)
        real(c_float), pointer, intent(in) :: array(:, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_float), pointer :: from_one(:, :, :)
        integer(c_size_t) :: second(3)
        view = opl_view(type=OPL_FLOAT32, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :)
            view%rank = 3
            view%extents(:3) = shape(from_one, c_size_t)
            second = min(view%extents(:3), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1)), c_loc(from_one(second(1), 1, 1)), c_loc(from_one(1, second(2), 1)), &
                        c_loc(from_one(1, 1, second(3)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float32_4(array, axes, layout, stat, errmsg) result(view)
        real(c_float), pointer, intent(in) :: array(:, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_float), pointer :: from_one(:, :, :, :)
        integer(c_size_t) :: second(4)
        view = opl_view(type=OPL_FLOAT32, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :)
            view%rank = 4
            view%extents(:4) = shape(from_one, c_size_t)
            second = min(view%extents(:4), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1)), c_loc(from_one(1, 1, second(3), 1)), &
                        c_loc(from_one(1, 1, 1, second(4)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float32_5(array, axes, layout, stat, errmsg) result(view)
        real(c_float), pointer, intent(in) :: array(:, :, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_float), pointer :: from_one(:, :, :, :, :)
        integer(c_size_t) :: second(5)
        view = opl_view(type=OPL_FLOAT32, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :, :)
            view%rank = 5
            view%extents(:5) = shape(from_one, c_size_t)
            second = min(view%extents(:5), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1, 1)), c_loc(from_one(1, 1, second(3), 1, 1)), &
                        c_loc(from_one(1, 1, 1, second(4), 1)), c_loc(from_one(1, 1, 1, 1, second(5)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float32_6(array, axes, layout, stat, errmsg) result(view)
        real(c_float), pointer, intent(in) :: array(:, :, :, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_float), pointer :: from_one(:, :, :, :, :, :)
        integer(c_size_t) :: second(6)
        view = opl_view(type=OPL_FLOAT32, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :, :, :)
            view%rank = 6
            view%extents(:6) = shape(from_one, c_size_t)
            second = min(view%extents(:6), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1, 1, 1)), c_loc(from_one(1, 1, second(3), 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, second(4), 1, 1)), c_loc(from_one(1, 1, 1, 1, second(5), 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, second(6)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float32_7(array, axes, layout, stat, errmsg) result(view)
        real(c_float), pointer, intent(in) :: array(:, :, :, :, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_float), pointer :: from_one(:, :, :, :, :, :, :)
        integer(c_size_t) :: second(7)
        view = opl_view(type=OPL_FLOAT32, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :, :, :, :)
            view%rank = 7
            view%extents(:7) = shape(from_one, c_size_t)
            second = min(view%extents(:7), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, second(3), 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, second(4), 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, second(5), 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, second(6), 1)), c_loc(from_one(1, 1, 1, 1, 1, 1, second(7)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_float32_8(array, axes, layout, stat, errmsg) result(view)
        real(c_float), pointer, intent(in) :: array(:, :, :, :, :, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        real(c_float), pointer :: from_one(:, :, :, :, :, :, :, :)
        integer(c_size_t) :: second(8)
        view = opl_view(type=OPL_FLOAT32, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :, :, :, :, :)
            view%rank = 8
            view%extents(:8) = shape(from_one, c_size_t)
            second = min(view%extents(:8), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1, 1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, second(3), 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, second(4), 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, second(5), 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, second(6), 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, 1, second(7), 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, 1, 1, second(8)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_complex128_1(array, axes, layout, stat, errmsg) result(view)
        complex(c_double_complex), pointer, intent(in) :: array(:)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        complex(c_double_complex), pointer :: from_one(:)
        integer(c_size_t) :: second(1)
        view = opl_view(type=OPL_COMPLEX128, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:)
            view%rank = 1
            view%extents(:1) = shape(from_one, c_size_t)
            second = min(view%extents(:1), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1)), c_loc(from_one(second(1)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_complex128_2(array, axes, layout, stat, errmsg) result(view)
        complex(c_double_complex), pointer, intent(in) :: array(:, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        complex(c_double_complex), pointer :: from_one(:, :)
        integer(c_size_t) :: second(2)
        view = opl_view(type=OPL_COMPLEX128, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :)
            view%rank = 2
            view%extents(:2) = shape(from_one, c_size_t)
            second = min(view%extents(:2), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1)), c_loc(from_one(second(1), 1)), c_loc(from_one(1, second(2)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_complex128_3(array, axes, layout, stat, errmsg) result(view)
        complex(c_double_complex), pointer, intent(in) :: array(:, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        complex(c_double_complex), pointer :: from_one(:, :, :)
        integer(c_size_t) :: second(3)
        view = opl_view(type=OPL_COMPLEX128, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :)
            view%rank = 3
            view%extents(:3) = shape(from_one, c_size_t)
            second = min(view%extents(:3), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1)), c_loc(from_one(second(1), 1, 1)), c_loc(from_one(1, second(2), 1)), &
                        c_loc(from_one(1, 1, second(3)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_complex128_4(array, axes, layout, stat, errmsg) result(view)
        complex(c_double_complex), pointer, intent(in) :: array(:, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        complex(c_double_complex), pointer :: from_one(:, :, :, :)
        integer(c_size_t) :: second(4)
        view = opl_view(type=OPL_COMPLEX128, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :)
            view%rank = 4
            view%extents(:4) = shape(from_one, c_size_t)
            second = min(view%extents(:4), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1)), c_loc(from_one(1, 1, second(3), 1)), &
                        c_loc(from_one(1, 1, 1, second(4)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_complex128_5(array, axes, layout, stat, errmsg) result(view)
        complex(c_double_complex), pointer, intent(in) :: array(:, :, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        complex(c_double_complex), pointer :: from_one(:, :, :, :, :)
        integer(c_size_t) :: second(5)
        view = opl_view(type=OPL_COMPLEX128, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :, :)
            view%rank = 5
            view%extents(:5) = shape(from_one, c_size_t)
            second = min(view%extents(:5), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1, 1)), c_loc(from_one(1, 1, second(3), 1, 1)), &
                        c_loc(from_one(1, 1, 1, second(4), 1)), c_loc(from_one(1, 1, 1, 1, second(5)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_complex128_6(array, axes, layout, stat, errmsg) result(view)
        complex(c_double_complex), pointer, intent(in) :: array(:, :, :, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        complex(c_double_complex), pointer :: from_one(:, :, :, :, :, :)
        integer(c_size_t) :: second(6)
        view = opl_view(type=OPL_COMPLEX128, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :, :, :)
            view%rank = 6
            view%extents(:6) = shape(from_one, c_size_t)
            second = min(view%extents(:6), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1, 1, 1)), c_loc(from_one(1, 1, second(3), 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, second(4), 1, 1)), c_loc(from_one(1, 1, 1, 1, second(5), 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, second(6)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_complex128_7(array, axes, layout, stat, errmsg) result(view)
        complex(c_double_complex), pointer, intent(in) :: array(:, :, :, :, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        complex(c_double_complex), pointer :: from_one(:, :, :, :, :, :, :)
        integer(c_size_t) :: second(7)
        view = opl_view(type=OPL_COMPLEX128, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :, :, :, :)
            view%rank = 7
            view%extents(:7) = shape(from_one, c_size_t)
            second = min(view%extents(:7), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, second(3), 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, second(4), 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, second(5), 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, second(6), 1)), c_loc(from_one(1, 1, 1, 1, 1, 1, second(7)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

    function view_of_complex128_8(array, axes, layout, stat, errmsg) result(view)
        complex(c_double_complex), pointer, intent(in) :: array(:, :, :, :, :, :, :, :)
        character(*), intent(in) :: axes, layout
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(opl_view) :: view
        complex(c_double_complex), pointer :: from_one(:, :, :, :, :, :, :, :)
        integer(c_size_t) :: second(8)
        view = opl_view(type=OPL_COMPLEX128, rank=NO_ARRAY)
        if (associated(array)) then
            from_one => array(:, :, :, :, :, :, :, :)
            view%rank = 8
            view%extents(:8) = shape(from_one, c_size_t)
            second = min(view%extents(:8), 2_c_size_t)
            if (all(second > 0)) call locate(view, associated(from_one, array), &
                [c_loc(from_one(1, 1, 1, 1, 1, 1, 1, 1)), c_loc(from_one(second(1), 1, 1, 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, second(2), 1, 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, second(3), 1, 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, second(4), 1, 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, second(5), 1, 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, second(6), 1, 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, 1, second(7), 1)), &
                        c_loc(from_one(1, 1, 1, 1, 1, 1, 1, second(8)))])
        end if
        call arrange(view, trim(axes), trim(layout), stat, errmsg)
    end function

end module
