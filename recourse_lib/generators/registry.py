"""The built-in generators. Each is a subclass of `Generator`."""

from recourse_lib.core import Registry

GENERATORS = Registry(
    "generator",
    {
        "wachter": "recourse_lib.generators.wachter:Wachter",
        "gs": "recourse_lib.generators.growing_spheres:GrowingSpheres",
        "face": "recourse_lib.generators.face:Face",
        "cchvae": "recourse_lib.generators.latent.cchvae:Cchvae",
        "clue": "recourse_lib.generators.latent.clue:Clue",
        "cruds": "recourse_lib.generators.latent.cruds:Cruds",
        "gs-laugel": "recourse_lib.generators.growing_spheres:LaugelSpheres",
        "face-density": "recourse_lib.generators.face:DensityFace",
    },
)
