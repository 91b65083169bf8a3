"""The built-in generators. Each is a subclass of `Generator`."""

from recourse_lib.base import Registry

GENERATORS = Registry(
    "generator",
    {
        "wachter": "recourse_lib.papers.generators.wachter:Wachter",
        "gs": "recourse_lib.papers.generators.growing_spheres:GrowingSpheres",
        "face": "recourse_lib.papers.generators.face:Face",
        "cchvae": "recourse_lib.papers.generators.latent.cchvae:Cchvae",
        "clue": "recourse_lib.papers.generators.latent.clue:Clue",
        "cruds": "recourse_lib.papers.generators.latent.cruds:Cruds",
        "gs-laugel": "recourse_lib.papers.generators.growing_spheres:LaugelSpheres",
        "face-density": "recourse_lib.papers.generators.face:DensityFace",
    },
)
