//! FN-DSA behind the module interface. Messages are signed as they are, under the empty context string.
//!
//! Every pointer comes from the harness, and is valid for the length that pqsb_module.h gives it.

mod degree;
#[path = "../../common/rust/ffi.rs"]
mod ffi;
mod known_answers;

use core::ffi::{c_char, c_int, c_void};
use core::{ptr, slice};
use std::panic::catch_unwind;

use fn_dsa::{
    sign_key_size, signature_size, vrfy_key_size, DomainContext, VerifyingKey, DOMAIN_NONE,
    HASH_ID_RAW,
};

use degree::{Degree, Degree1024, Degree512};
use ffi::{bytes, status};

#[repr(C)]
struct Parameters {
    log_degree: u32,
    random: extern "C" fn(*mut u8, usize),
}

impl Parameters {
    fn random(&self) -> impl FnMut(&mut [u8]) + '_ {
        |out| (self.random)(out.as_mut_ptr(), out.len())
    }
}

#[repr(C)]
struct Sizes {
    public_key: usize,
    secret_key: usize,
    signature: usize,
    prepared_key: usize,
}

/// Evaluates `$body` with `$degree` as the type for that logarithm.
macro_rules! with_degree {
    ($log_degree:expr, $degree:ident => $body:expr) => {
        if $log_degree == Degree512::LOG {
            type $degree = Degree512;
            $body
        } else {
            type $degree = Degree1024;
            $body
        }
    };
}

#[no_mangle]
extern "C" fn fn_dsa_sizes(log_degree: u32) -> Sizes {
    Sizes {
        public_key: vrfy_key_size(log_degree),
        secret_key: sign_key_size(log_degree),
        signature: signature_size(log_degree),
        prepared_key: with_degree!(log_degree, D => size_of::<<D as Degree>::Verifier>()),
    }
}

/// Asks the check that the crate itself makes at run time.
#[no_mangle]
extern "C" fn fn_dsa_uses_avx2() -> bool {
    #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
    return fn_dsa_comm::has_avx2();
    #[cfg(any(not(target_arch = "x86_64"), feature = "portable"))]
    return false;
}

#[no_mangle]
unsafe extern "C" fn fn_dsa_keygen(
    set: &Parameters,
    public_key: *mut u8,
    secret_key: *mut u8,
) -> c_int {
    let public_key = slice::from_raw_parts_mut(public_key, vrfy_key_size(set.log_degree));
    let secret_key = slice::from_raw_parts_mut(secret_key, sign_key_size(set.log_degree));
    status(|| {
        with_degree!(set.log_degree, D => D::keygen(set.random(), public_key, secret_key));
        true
    })
}

#[no_mangle]
unsafe extern "C" fn fn_dsa_sign(
    set: &Parameters,
    signature: *mut u8,
    signature_bytes: *mut usize,
    message: *const u8,
    message_bytes: usize,
    secret_key: *mut u8,
) -> c_int {
    let signature = slice::from_raw_parts_mut(signature, signature_size(set.log_degree));
    let message = bytes(message, message_bytes);
    let secret_key = bytes(secret_key, sign_key_size(set.log_degree));
    signature_bytes.write(signature.len());
    status(|| {
        with_degree!(set.log_degree, D =>
            D::sign(set.random(), &DOMAIN_NONE, message, secret_key, signature))
    })
}

#[no_mangle]
unsafe extern "C" fn fn_dsa_verify(
    set: &Parameters,
    signature: *const u8,
    signature_bytes: usize,
    message: *const u8,
    message_bytes: usize,
    public_key: *const u8,
) -> c_int {
    let signature = bytes(signature, signature_bytes);
    let message = bytes(message, message_bytes);
    let public_key = bytes(public_key, vrfy_key_size(set.log_degree));
    status(
        || with_degree!(set.log_degree, D => D::verify(&DOMAIN_NONE, message, public_key, signature)),
    )
}

#[no_mangle]
unsafe extern "C" fn fn_dsa_verify_with_context(
    set: &Parameters,
    signature: *const u8,
    signature_bytes: usize,
    message: *const u8,
    message_bytes: usize,
    context: *const u8,
    context_bytes: usize,
    public_key: *const u8,
) -> c_int {
    let signature = bytes(signature, signature_bytes);
    let message = bytes(message, message_bytes);
    let context = DomainContext(bytes(context, context_bytes));
    let public_key = bytes(public_key, vrfy_key_size(set.log_degree));
    status(
        || with_degree!(set.log_degree, D => D::verify(&context, message, public_key, signature)),
    )
}

#[no_mangle]
unsafe extern "C" fn fn_dsa_prepare(
    set: &Parameters,
    prepared: *mut c_void,
    public_key: *const u8,
) -> c_int {
    let public_key = bytes(public_key, vrfy_key_size(set.log_degree));
    status(|| {
        with_degree!(set.log_degree, D => <D as Degree>::Verifier::decode(public_key)
            .map(|key| ptr::write(prepared.cast(), key))
            .is_some())
    })
}

#[no_mangle]
unsafe extern "C" fn fn_dsa_verify_prepared(
    set: &Parameters,
    signature: *const u8,
    signature_bytes: usize,
    message: *const u8,
    message_bytes: usize,
    prepared: *const c_void,
) -> c_int {
    let signature = bytes(signature, signature_bytes);
    let message = bytes(message, message_bytes);
    status(|| {
        with_degree!(set.log_degree, D => (*prepared.cast::<<D as Degree>::Verifier>())
            .verify(signature, &DOMAIN_NONE, &HASH_ID_RAW, message))
    })
}

#[no_mangle]
extern "C" fn fn_dsa_check_known_answers(set: &Parameters) -> *const c_char {
    catch_unwind(|| with_degree!(set.log_degree, D => known_answers::check::<D>()))
        .unwrap_or(Err(c"a test vector made the crate panic"))
        .map_or_else(|difference| difference.as_ptr(), |()| ptr::null())
}
